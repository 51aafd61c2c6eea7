// The component that the player steers.
import { useFrame } from '@react-three/fiber';
import { movementBasis } from 'dollygrip';
import { useCameraInput, useModifier, useTarget } from 'dollygrip/react';
import { type ReactNode, type RefObject, useLayoutEffect, useState } from 'react';
import { type Group, Vector3 } from 'three';
import { keys } from './controls.js';
import { useCamera, useCameras } from './cameras.js';
import { ISLAND_RADIUS, PILLAR_RADIUS, PILLARS, START, TREES } from './layout.js';
import { useFade } from './use-fade.js';

/** Seconds. A longer frame slows the game down, so that nothing steps through a solid. */
export const LONGEST_STEP = 0.1;
/** The keeper moves first. The cameras then start on the frame, and the other callbacks run meanwhile. */
export const KEEPER_PRIORITY = -2;

const OBSTACLES = [...PILLARS, ...TREES].map(([x, z]) => new Vector3(x, 0, z));
const CLEARANCE = PILLAR_RADIUS + 0.5;
const basis = { forward: new Vector3(), right: new Vector3() };
const wish = new Vector3();
const velocity = new Vector3();

function Overview(): null {
  useCamera('overview', { context: 'map' });
  return null;
}

interface KeeperProps {
  body: RefObject<Group | null>;
  lit: number;
  won: boolean;
}

/** The player, with the cameras that go with them. */
export function Keeper({ body, lit, won }: KeeperProps): ReactNode {
  const [running, setRunning] = useState(false);
  const [mapOpen, setMapOpen] = useState(false);

  const cameras = useCameras();
  const target = useTarget(body);
  useCamera('chase', { params: { target, distance: 6 + lit / 4 } });
  useModifier(running && { node: 'lens', inputs: { fov: 68 } });
  useCameraInput({ enabled: !won });
  useFade(body);

  // A new game starts away from the lanterns. This runs before the next frame, in which one within reach would be lit.
  useLayoutEffect(() => {
    if (won) return;
    body.current!.position.set(START[0], 0, START[1]);
    velocity.set(0, 0, 0);
    if (target?.alive) target.warp();
  }, [body, target, won]);

  useFrame((_, delta) => {
    const dt = Math.min(delta, LONGEST_STEP);
    const { position, rotation } = body.current!;
    const { forward, right } = movementBasis(cameras.read(), basis);
    wish.copy(forward).multiplyScalar(keys.axis('KeyS', 'KeyW')).addScaledVector(right, keys.axis('KeyA', 'KeyD'));
    const fast = keys.held('ShiftLeft', 'ShiftRight') && wish.lengthSq() > 0;
    velocity.lerp(wish.setLength(fast ? 9 : 5), 1 - Math.exp(-10 * dt));
    position.addScaledVector(velocity, dt).clampLength(0, ISLAND_RADIUS);
    for (const obstacle of OBSTACLES) position.sub(obstacle).clampLength(CLEARANCE, Infinity).add(obstacle);
    if (velocity.lengthSq() > 0.1) rotation.y = Math.atan2(-velocity.x, -velocity.z);

    if (fast !== running) setRunning(fast);
    if (keys.pressed('KeyM') || (won && mapOpen)) setMapOpen(!won && !mapOpen);
    keys.endFrame();
  }, KEEPER_PRIORITY);

  return (
    <group ref={body} name="keeper">
      <mesh position-y={0.55} castShadow>
        <coneGeometry args={[0.48, 1.1, 8]} />
        <meshLambertMaterial color="#d9433f" flatShading />
      </mesh>
      <mesh position-y={1.12} castShadow>
        <icosahedronGeometry args={[0.26, 1]} />
        <meshLambertMaterial color="#ffd9b8" flatShading />
      </mesh>
      <mesh position-y={1.38} castShadow>
        <coneGeometry args={[0.55, 0.28, 10]} />
        <meshLambertMaterial color="#f2c96b" flatShading />
      </mesh>
      <mesh position={[0.5, 0.8, -0.2]}>
        <icosahedronGeometry args={[0.13, 1]} />
        <meshBasicMaterial color="#fff0b0" />
      </mesh>
      {(mapOpen || won) && <Overview />}
    </group>
  );
}
