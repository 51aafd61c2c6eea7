// Starts the React game: its canvas, its camera provider and its score.
import { Canvas, useStore } from '@react-three/fiber';
import { CameraProvider } from 'dollygrip/react';
import { type ReactNode, StrictMode, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import type { Group } from 'three';
import { element, showFailure } from '../kit/hud.js';
import { options, useCameras } from './cameras.js';
import { Island } from './island.js';
import { Keeper, KEEPER_PRIORITY, LONGEST_STEP } from './keeper.js';
import { Lantern } from './lantern.js';
import { LANTERNS } from './layout.js';

const SKY = 'linear-gradient(#4a4a9c, #c98bb4 16%, #ffc9a3 32%)';
const SHADOW_BOX: [number, number, number, number, number, number] = [-20, 20, 20, -20, 1, 70];

/** Sets `window.game`, for the browser's console and for tests. */
function Expose(): null {
  const cameras = useCameras();
  const store = useStore();
  useEffect(() => void Object.assign(window, { game: { cameras, store } }), [cameras, store]);
  return null;
}

function Game(): ReactNode {
  const keeper = useRef<Group>(null);
  const [lit, setLit] = useState<ReadonlySet<number>>(new Set());
  const won = lit.size === LANTERNS.length;
  const light = (index: number): void => setLit((before) => new Set(before).add(index));

  return (
    <>
      <Canvas shadows="percentage" flat style={{ background: SKY }}>
        <fog attach="fog" args={['#ffc9a3', 35, 130]} />
        <hemisphereLight args={['#b9b4ff', '#8a6a78', 1.5]} />
        <directionalLight
          position={[-22, 17, 10]}
          color="#ffd2a6"
          intensity={2}
          castShadow
          shadow-mapSize={[2048, 2048]}
          shadow-normalBias={0.04}
        >
          <orthographicCamera attach="shadow-camera" args={SHADOW_BOX} />
        </directionalLight>
        <CameraProvider {...options} maxDelta={LONGEST_STEP} submitPriority={KEEPER_PRIORITY + 1}>
          <Island />
          <Keeper body={keeper} lit={lit.size} won={won} />
          {LANTERNS.map((spot, i) => (
            <Lantern key={i} spot={spot} lit={lit.has(i)} keeper={keeper} onReached={() => light(i)} />
          ))}
          <Expose />
        </CameraProvider>
      </Canvas>
      <section className="panel top-left">
        <h1>{won ? 'The island is lit' : 'Light the lanterns'}</h1>
        <p>
          Lanterns <b id="lit">{`${lit.size} of ${LANTERNS.length}`}</b>
        </p>
        {!won && <p className="touch">Drag to look. Push the stick past its ring to run.</p>}
        {won && <button onClick={() => setLit(new Set())}>Play again</button>}
      </section>
      <ul id="controls" className="panel mouse">
        <li>Click to look round</li>
        <li>
          <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd> walk
        </li>
        <li>
          <kbd>Shift</kbd> run
        </li>
        <li>
          <kbd>M</kbd> map
        </li>
      </ul>
    </>
  );
}

createRoot(element('root'), { onUncaughtError: showFailure }).render(
  <StrictMode>
    <Game />
  </StrictMode>,
);
