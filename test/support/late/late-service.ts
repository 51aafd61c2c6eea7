import { RESULT_FRAME, RESULT_SIZE, MAX_RESULT_WORDS } from '../../../shared/records.js';
import { Core } from '../../../src/main/core.js';
import { loadSteps } from '../../../src/main/late/steps.js';
import { Lifespan } from '../../../src/main/lifespan.js';
import { Service } from '../../../src/main/service.js';
import { openTransport } from '../../../src/main/transport/open.js';
import { builtIns } from '../../../src/worker/built-ins.js';
import { Host } from '../../../src/worker/host/host.js';

/** A worker's engine on this thread, for runs too long to wait for a real one. */
function standIn(catalog) {
  const host = new Host(catalog);
  const result = new Float64Array(MAX_RESULT_WORDS);
  return {
    kind: 'message',
    control: host,
    send: (words, from, to) => host.engine.inbox.append(words, from, to),
    take: () => (host.answer(result), result),
    drain(into) {
      const { events } = host.engine.runtime;
      into.append(events.data, 0, events.length);
      events.length = 0;
    },
    arrival: async () => {},
    close() {},
  };
}

/**
 * A service whose results are held back. `transport` is 'shared' or 'message' for a real worker, else 'stand-in'.
 * After each `submit`, `await deliver(n)` lets through the pose of n frames ago, unless a newer one has been.
 */
export async function createLateService(transport, { catalog = builtIns, ...options }: any) {
  const lifespan = new Lifespan();
  const inner: any =
    transport === 'stand-in'
      ? standIn(catalog)
      : await openTransport({ transport }, lifespan.signal, (reason) => lifespan.end(new Error(reason)));
  const held = [];
  let due = null;
  const holding = {
    kind: inner.kind,
    control: inner.control,
    send: (words, from, to) => inner.send(words, from, to),
    drain: (into) => inner.drain(into),
    arrival: () => inner.arrival(),
    close: () => inner.close(),
    take() {
      const result = due;
      due = null;
      return result;
    },
  };
  const config = { ...options, remote: true };
  await loadSteps(options);
  const core = new Core(holding, await inner.control.start(config), config, lifespan);

  async function deliver(late) {
    let result;
    while ((result = inner.take())?.[RESULT_FRAME] !== core.frame) await inner.arrival();
    held.push(result.slice(0, result[RESULT_SIZE]));
    while (held[0]?.[RESULT_FRAME] <= core.frame - late) due = held.shift();
  }
  return { cameras: new Service(core) as any, deliver };
}
