// Starts the default worker. In the package, both references lead to one self-contained, minified copy of it.

/** Bundlers recognise a worker only in this literal form. Throws if the file is on another origin. */
export function workerFromFile(): Worker {
  return new Worker(new URL('../../../worker/default-worker.js', import.meta.url), { type: 'module' });
}

/** The same worker from a Blob, for hosts where the file will not start. It is downloaded only when asked for. */
export async function workerFromBlob(): Promise<Worker> {
  const { default: BlobWorker } = await import('../../../worker/default-worker.ts?worker&inline');
  return new BlobWorker();
}
