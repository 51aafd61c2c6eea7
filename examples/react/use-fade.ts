// A hook that fades the player's figure when a pillar or a tree pushes the camera close to it.
import { useFrame } from '@react-three/fiber';
import { createOccluderFader, type OccluderFader } from 'dollygrip';
import { usePose } from 'dollygrip/react';
import { type RefObject, useEffect, useRef } from 'react';
import type { Object3D } from 'three';
import { useCameras } from './cameras.js';

export function useFade(subject: RefObject<Object3D | null>): void {
  const cameras = useCameras();
  const fader = useRef<OccluderFader>(null);
  useEffect(() => {
    const created = createOccluderFader(cameras, { subject: subject.current!, lensRange: [0.05, 0.3] });
    fader.current = created;
    return () => {
      fader.current = null;
      created.dispose();
    };
  }, [cameras, subject]);

  // The fader needs this frame's pose, which `useFrame` comes too early for.
  const dt = useRef(0);
  useFrame((_, delta) => (dt.current = delta));
  usePose(() => fader.current?.update(dt.current));
}
