// Measures work by the processor time that it takes, which other programs disturb less than they do the clock.

/** Milliseconds of this process's time, garbage collection and compiling included. */
export async function cpuTime(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
