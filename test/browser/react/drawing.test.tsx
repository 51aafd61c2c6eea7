import { advance, createRoot, useFrame } from '@react-three/fiber';
import * as R from 'dollygrip/react';
import { StrictMode } from 'react';
import { expect, onTestFinished, test } from 'vitest';
import { fixedAt, until } from './stage.js';

const Shot = ({ name }) => (R.useCamera(name), null);

test('each view is drawn into its region, over a main picture that is drawn once if it shows', async () => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const root = createRoot(canvas);
  onTestFinished(() => (root.unmount(), canvas.remove()));
  await root.configure({ frameloop: 'never', flat: true, dpr: 1, size: { width: 80, height: 40, top: 0, left: 0 } });
  const store = root.render(null);
  const colours = ['red', 'lime', 'blue'];
  const cameras = Object.fromEntries(colours.map((colour, i) => [colour, fixedAt(100 * i)])) as any;
  const Composer = () => (useFrame(({ gl, scene, camera }) => gl.render(scene, camera), 1), null);
  const Pane = ({ name, region }) => (
    <R.SplitView region={region}>
      <Shot name={name} />
    </R.SplitView>
  );
  let time = 0;

  /** The quarters' colours in reading order, each by its first letter, and the count of pictures in a frame. */
  async function shows(children, quarters, pictures) {
    root.render(
      <StrictMode>
        {colours.map((colour, i) => (
          <mesh key={colour} position={[100 * i, 0, -1]}>
            <planeGeometry args={[20, 20]} />
            <meshBasicMaterial color={colour} />
          </mesh>
        ))}
        <R.CameraProvider cameras={cameras} transport="inline">
          {children}
        </R.CameraProvider>
      </StrictMode>,
    );
    await until(() => {
      const { gl } = store.getState();
      const before = gl.info.render.frame;
      advance((time += 0.02), true, store.getState());
      const context = gl.getContext();
      const pixel = new Uint8Array(4);
      const letters = [
        [39, 20],
        [40, 20],
        [39, 19],
        [40, 19],
      ].map(([x, y]) => {
        context.readPixels(x, y, 1, 1, context.RGBA, context.UNSIGNED_BYTE, pixel);
        return 'rlb'[pixel.indexOf(255)];
      });
      expect([letters.join(''), gl.info.render.frame - before]).toEqual([quarters, pictures]);
    });
  }

  const top = <Pane key="top" name="lime" region={[0, 0, 1, 0.5]} />;
  const mirror = <Pane key="mirror" name="blue" region={[0.5, 0, 0.5, 0.5]} />;
  const main = <Shot key="main" name="red" />;
  await shows([top, <Pane key="bottom" name="blue" region={[0, 0.5, 1, 0.5]} />], 'llbb', 2);
  await shows([main, top, mirror], 'lbrr', 3);
  await shows([main, mirror, <Composer key="composer" />], 'rbrr', 2);
  await shows([main], 'rrrr', 1);
});
