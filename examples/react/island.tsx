import { useCollider } from 'dollygrip/react';
import { type ReactNode, useRef } from 'react';
import type { Group } from 'three';
import { ISLAND_RADIUS, PILLAR_RADIUS, PILLARS, ring, TREES } from './layout.js';

const LEAVES = ['#f08fa8', '#f6b48f', '#e0739b'];

function Pillar({ x, z, height }: { x: number; z: number; height: number }): ReactNode {
  return (
    <group position={[x, 0, z]} rotation-y={Math.atan2(x, z)}>
      <mesh position-y={height / 2} castShadow receiveShadow>
        <cylinderGeometry args={[0.8 * PILLAR_RADIUS, PILLAR_RADIUS, height, 8]} />
        <meshLambertMaterial color="#f1e4d3" flatShading />
      </mesh>
      {[0.15, height].map((y) => (
        <mesh key={y} position-y={y} castShadow>
          <boxGeometry args={[1.25, 0.3, 1.25]} />
          <meshLambertMaterial color="#dcc8b4" />
        </mesh>
      ))}
    </group>
  );
}

function Tree({ x, z, index }: { x: number; z: number; index: number }): ReactNode {
  return (
    <group position={[x, 0, z]} rotation-y={index} scale={0.85 + ((index * 7) % 5) / 10}>
      <mesh position-y={1.2} castShadow>
        <cylinderGeometry args={[0.15, 0.28, 2.4, 6]} />
        <meshLambertMaterial color="#6b4650" flatShading />
      </mesh>
      {[1.4, 0.9].map((radius, i) => (
        <mesh key={radius} position={[i * 1.1, 3.2 - i * 0.6, 0]} castShadow>
          <icosahedronGeometry args={[radius, 0]} />
          <meshLambertMaterial color={LEAVES[(index + i) % 3]} flatShading />
        </mesh>
      ))}
    </group>
  );
}

/** The ground, the ruin and the trees are solid to the camera. The lake and the peaks round them are only a view. */
export function Island(): ReactNode {
  const solid = useRef<Group>(null);
  useCollider(solid);
  return (
    <>
      <group ref={solid}>
        <mesh position-y={-2} receiveShadow>
          <cylinderGeometry args={[ISLAND_RADIUS + 0.6, ISLAND_RADIUS - 3, 4, 24]} />
          <meshLambertMaterial color="#6fae7f" flatShading />
        </mesh>
        {[8.3, 5.4, 2].map((radius, i) => (
          <mesh key={radius} position-y={0.01 * (i + 1)} rotation-x={-Math.PI / 2} receiveShadow>
            <circleGeometry args={[radius, 20]} />
            <meshLambertMaterial color={i === 1 ? '#bfa9a4' : '#d9c6b5'} />
          </mesh>
        ))}
        {PILLARS.map(([x, z], i) => (
          <Pillar key={i} x={x} z={z} height={i % 4 === 2 ? 2 : 4.2} />
        ))}
        {TREES.map(([x, z], i) => (
          <Tree key={i} x={x} z={z} index={i} />
        ))}
      </group>
      <mesh position-y={-2.5} rotation-x={-Math.PI / 2}>
        <circleGeometry args={[400, 24]} />
        <meshBasicMaterial color="#5a6fb0" />
      </mesh>
      {ring(19, 75).map(([x, z], i) => (
        <mesh key={i} position={[x, -8 + ((i * 5) % 7), z]} rotation-y={i}>
          <coneGeometry args={[17, 36, 5]} />
          <meshLambertMaterial color="#6d62a8" flatShading />
        </mesh>
      ))}
    </>
  );
}
