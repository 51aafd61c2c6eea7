// Adds the headers that give a page shared memory to Vite's dev and preview servers.
import type { UserConfig } from 'vite';

const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** What to add to a config for its pages to be cross-origin isolated. A header that it sets already stays as it is. */
export function isolate({ server, preview }: UserConfig): UserConfig {
  // With no headers of its own, the preview server takes those of the dev server.
  return { server: missingFrom(server?.headers), preview: preview?.headers && missingFrom(preview.headers) };
}

function missingFrom(headers: object = {}): { headers: Record<string, string> } {
  const given = Object.keys(headers).map((name) => name.toLowerCase());
  return {
    headers: Object.fromEntries(Object.entries(HEADERS).filter(([name]) => !given.includes(name.toLowerCase()))),
  };
}
