import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^dollygrip$/, replacement: source('src/main/index.ts') },
      { find: /^dollygrip\/worker$/, replacement: source('src/worker/index.ts') },
    ],
  },
  test: { include: ['test/node/**/*.test.ts'] },
});
