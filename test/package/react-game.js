import { Canvas, useThree } from '@react-three/fiber';
import { CameraProvider, useCamera, useCameras, usePose, useTarget } from 'dollygrip/react';
import { createElement, StrictMode, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import definitions from './game.cameras.json';

function Hero() {
  const mesh = useRef(null);
  const { transport } = useCameras();
  const camera = useThree((state) => state.camera);
  useCamera('chase', { params: { hero: useTarget(mesh) } });
  usePose((pose) => {
    if (pose.ready) window.outcome = { transport, position: camera.position.toArray() };
  });
  return createElement('mesh', { ref: mesh, position: [1, 2, 3] });
}

const game = createElement(Canvas, null, createElement(CameraProvider, definitions, createElement(Hero)));
createRoot(document.getElementById('app')).render(createElement(StrictMode, null, game));
