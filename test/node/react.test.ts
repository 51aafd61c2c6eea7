import { Canvas } from '@react-three/fiber';
import { CameraProvider, useCameras } from 'dollygrip/react';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, test, vi } from 'vitest';

const Child = () => (useCameras(), null);

test('a server renders the fallback, or the canvas, and starts nothing', async () => {
  const [worker, inline] = [vi.fn(), vi.fn()];
  const provider = createElement(CameraProvider, { worker, inline, fallback: 'Loading' }, createElement(Child));
  expect(renderToString(provider)).toBe('Loading');
  expect(renderToString(createElement(Canvas, null, provider))).toContain('<canvas');
  await new Promise((resolve) => setTimeout(resolve));
  expect(worker).not.toHaveBeenCalled();
  expect(inline).not.toHaveBeenCalled();
});

test('a hook with no provider says where it belongs', () => {
  expect(() => renderToString(createElement(Child))).toThrow(/^useCameras: .*<CameraProvider>/);
});
