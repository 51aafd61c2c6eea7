// Does nothing but wake: it echoes a shared counter, or hands a buffer back.
const ECHO = 16;

self.onmessage = ({ data }: MessageEvent<Int32Array | ArrayBuffer>) => {
  if (data instanceof ArrayBuffer) return self.postMessage(data, { transfer: [data] });
  for (;;) Atomics.wait(data, 0, Atomics.store(data, ECHO, Atomics.load(data, 0)));
};
self.postMessage('ready');
