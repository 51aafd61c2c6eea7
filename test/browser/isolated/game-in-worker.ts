// A game that runs in a worker of its own, as one that draws to an OffscreenCanvas does.
import { createCameraService } from 'dollygrip';

const outcomes: string[] = [];
const wait = Atomics.wait;
Atomics.wait = (...args: [any, any, any, any]) => outcomes[outcomes.push(wait(...args)) - 1] as any;

const cameras = await createCameraService({ cameras: { still: { nodes: [] } } });
cameras.activate('still');
const frames = Array.from({ length: 200 }, () => (cameras.submit(1 / 60), cameras.read(10_000).frame));
const count = (outcome) => outcomes.filter((each) => each === outcome).length;
postMessage({ transport: cameras.transport, frames, blocked: count('ok'), timedOut: count('timed-out') });
cameras.dispose();
