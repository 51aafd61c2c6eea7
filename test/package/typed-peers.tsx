// As typed-game.ts, for the entries that need React or Vite.
import { CameraProvider, useCameras, usePose } from 'dollygrip/react';
import dollygrip from 'dollygrip/vite';
import { defineConfig } from 'vite';

export default defineConfig({ plugins: [dollygrip({ isolate: false })] });
// @ts-expect-error: not a boolean
dollygrip({ isolate: 'no' });

function Hero() {
  // @ts-expect-error: dt is a number
  useCameras().submit('1');
  // @ts-expect-error: a position has no w
  usePose((pose) => pose.position.w);
  return null;
}

export const game = (
  <CameraProvider cameras={{ still: { nodes: [{ node: 'lens', fov: 40 }] } }}>
    <Hero />
  </CameraProvider>
);
// @ts-expect-error: no such transport
export const wrong = <CameraProvider transport="post" />;
