import type { Browser, Page } from 'playwright';
import { type LongestTask, THREAD_MARK } from './protocol.ts';

/** Durations are in microseconds; `tdur` is by the thread's own clock. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
}

const categories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];

/** Gives the page `startTaskTrace` and `stopTaskTrace`. The Long Tasks API would show nothing under 50 ms. */
export async function exposeTaskTrace(browser: Browser, page: Page): Promise<void> {
  await page.exposeFunction('startTaskTrace', () => browser.startTracing(page, { categories }));
  await page.exposeFunction('stopTaskTrace', async (): Promise<LongestTask> => {
    const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
    const main = events.find(({ name }) => name === THREAD_MARK);
    const tasks = events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === main?.pid && tid === main.tid);
    if (tasks.length === 0) throw new Error('The trace holds no task of the main thread.');
    const longest = (clock: 'dur' | 'tdur'): number =>
      tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000;
    return { elapsed: longest('dur'), running: longest('tdur') };
  });
}
