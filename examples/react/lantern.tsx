import { useFrame } from '@react-three/fiber';
import { type ReactNode, type RefObject, useEffect, useRef } from 'react';
import type { Group, PointLight } from 'three';
import { useCameras } from './cameras.js';
import type { Spot } from './layout.js';

interface LanternProps {
  spot: Spot;
  lit: boolean;
  keeper: RefObject<Group | null>;
  onReached: () => void;
}

export function Lantern({ spot: [x, z], lit, keeper, onReached }: LanternProps): ReactNode {
  const cameras = useCameras();
  useEffect(() => {
    if (lit) cameras.impulse({ shape: 'bump', strength: 0.12, duration: 0.3 });
  }, [cameras, lit]);

  const flame = useRef<PointLight>(null);
  useFrame(({ clock: { elapsedTime: time } }) => {
    flame.current!.intensity = lit ? 30 + 2 * Math.sin(9 * time + x) + Math.sin(23 * time + z) : 0;
    const { position } = keeper.current!;
    if (!lit && Math.hypot(position.x - x, position.z - z) < 1.5) onReached();
  });

  return (
    <group position={[x, 0, z]}>
      <mesh position-y={0.5} castShadow>
        <cylinderGeometry args={[0.14, 0.34, 1, 4]} />
        <meshLambertMaterial color="#4b4668" flatShading />
      </mesh>
      <mesh position-y={1.28} castShadow>
        <cylinderGeometry args={[0.42, 0.32, 0.56, 4]} />
        <meshLambertMaterial color="#8d93bd" emissive={lit ? '#ff9a2e' : '#000000'} emissiveIntensity={1.8} />
      </mesh>
      <mesh position-y={1.74} castShadow>
        <coneGeometry args={[0.7, 0.4, 4]} />
        <meshLambertMaterial color="#4b4668" flatShading />
      </mesh>
      <pointLight ref={flame} position-y={1.3} color="#ff8440" distance={9} />
    </group>
  );
}
