// What a page and its worker post to each other to connect, and the signals and messages of the two threaded transports.

/** The worker's first message. It says that `serveCameras` has run, and which protocol it speaks. */
export interface Hello {
  dollygrip: 'hello';
  protocol: number;
}

export const PROTOCOL = 2;

export interface SharedBuffers {
  commands: SharedArrayBuffer;
  results: SharedArrayBuffer;
  events: SharedArrayBuffer;
  captures: SharedArrayBuffer;
  signals: SharedArrayBuffer;
}

/** The main thread's answer. It comes with a port for Comlink. */
export interface Connect {
  dollygrip: 'connect';
  shared: SharedBuffers | null;
}

/** Posted by the worker on the `shared` transport, when `SIGNAL_PING` asks for it. */
export const PING = 'dollygrip:ping';

/** Posted by the worker on the `shared` transport, when its captures have outgrown their ring. */
export interface CaptureRingMessage {
  dollygrip: 'captureRing';
  buffer: SharedArrayBuffer;
}

/** How a capture travels on the `message` transport. */
export interface CaptureMessage {
  dollygrip: 'capture';
  words: Float64Array;
}

// The int32 words of `SharedBuffers.signals`. The main thread sets them, then rings the bell.
/** Changes whenever there is something for the worker to do. The worker sleeps on it. */
export const SIGNAL_BELL = 0;
/** Comlink calls sent so far. The worker stays out of `Atomics.wait` until it has answered as many. */
export const SIGNAL_CALLS = 1;
/** 1 asks for a `PING` once the worker has caught up; the worker clears it. */
export const SIGNAL_PING = 2;
export const SIGNAL_STOP = 3;
export const SIGNAL_WORDS = 4;

// On the `message` transport a buffer holds a mark, a count and that many words of packets. It comes back holding
// a result and the words of new events.
export const MESSAGE_MARK = 0;
export const MESSAGE_COUNT = 1;
export const MESSAGE_HEADER = 2;
export const MARK = 0x0d011791;

/** Null for a message that is not a frame's: a game may talk to a worker of its own too. */
export function openMessage(data: unknown): Float64Array<ArrayBuffer> | null {
  const words = data instanceof ArrayBuffer && data.byteLength % 8 === 0 ? new Float64Array(data) : null;
  return words?.[MESSAGE_MARK] === MARK ? words : null;
}
