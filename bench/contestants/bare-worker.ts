// Does nothing but wake: it waits on a shared counter, or hands a buffer back.
self.onmessage = ({ data }: MessageEvent<Int32Array | ArrayBuffer>) => {
  if (data instanceof ArrayBuffer) return self.postMessage(data, { transfer: [data] });
  for (;;) Atomics.wait(data, 0, Atomics.load(data, 0));
};
self.postMessage('ready');
