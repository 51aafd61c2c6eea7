// Gives the hooks the types of a game's own cameras, contexts and patches.

import type { CameraDefinition } from '../../../shared/definition.js';
import type { CameraHandle } from '../core/api/handles.js';
import type { PatchDefinitions } from '../features/patches/api.js';
import type { Any, CameraDefinitions } from '../core/api/params.js';
import type { CameraService, CameraView } from '../api.js';
import { useCamera, type UseCameraOptions } from './use-camera.js';
import { useCameras, useView } from './use-cameras.js';

type OptionalIfEmpty<Options> = {} extends Options ? [options?: Options] : [options: Options];

interface CameraHooks<
  Cameras extends CameraDefinitions,
  Context extends string,
  Patches extends PatchDefinitions,
  Sequence extends string,
  Selection extends string,
> {
  useCameras: () => CameraService<Cameras, Context, Patches, Sequence, Selection>;
  useView: () => CameraView<Cameras, Context, Patches, Sequence, Selection>;
  useCamera: <Name extends keyof Cameras & string>(
    camera: Name | null | false | undefined,
    ...options: OptionalIfEmpty<UseCameraOptions<Cameras[Name], Context>>
  ) => CameraHandle<Extract<Cameras[Name], CameraDefinition>> | null;
}

/** Returns `useCameras`, `useView` and `useCamera`, typed by the provider's options. Only the argument's type is used. */
export function createCameraHooks<
  const Cameras extends CameraDefinitions = {},
  const Context extends string = 'gameplay',
  const Patches extends PatchDefinitions = {},
  Sequence extends string = never,
  Selection extends string = never,
>(_options: {
  cameras?: Cameras;
  contexts?: readonly Context[];
  patches?: Patches;
  sequences?: Readonly<Record<Sequence, unknown>>;
  selections?: Readonly<Record<Selection, unknown>>;
}): CameraHooks<Cameras, Context, Patches, Sequence, Selection> {
  return { useCameras, useView, useCamera: useCamera as Any };
}
