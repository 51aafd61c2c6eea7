import { thirdPerson } from 'dollygrip/presets';
import { CameraProvider, createCameraHooks, useCamera as useAnyCamera, useTarget } from 'dollygrip/react';
import { useRef } from 'react';
import type { Mesh } from 'three';

const crowd = { params: { members: { type: 'targets' } }, nodes: [] } as const;
const options = { cameras: { chase: thirdPerson(), crowd }, contexts: ['gameplay', 'menu'] } as const;
const { useCamera, useCameras } = createCameraHooks(options);

export function Hero() {
  const target = useTarget(useRef<Mesh>(null));
  const handle = useCamera('chase', { params: { target, fov: 60 }, context: 'menu', exit: 'cut' });
  handle?.set('distance', 3);
  useCamera('crowd', { params: { members: [target, { target, weight: 2 }] } });
  useCamera(target && 'crowd');
  useAnyCamera('any', { params: { target, fov: 60, members: [target] } });
  // @ts-expect-error -- no such camera
  useCamera('chace');
  // @ts-expect-error -- the target is required
  useCamera('chase', { params: { fov: 60 } });
  // @ts-expect-error -- a number
  useCamera('chase', { params: { target, fov: 'wide' } });
  // @ts-expect-error -- no such context
  useCamera('crowd', { context: 'map' });
  // @ts-expect-error -- no such parameter
  handle?.set('zoom', 3);
  // @ts-expect-error -- no such camera
  useCameras().activate('chace');
  return <CameraProvider {...options} timeScale={0} />;
}
