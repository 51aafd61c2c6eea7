// The hook that runs a camera for as long as its component is mounted.

import { useEffect, useRef, useState } from 'react';
import type { CameraDefinition, Transition } from '../../../shared/definition.js';
import type { CameraHandle, CameraReference, TargetHandle } from '../core/api/handles.js';
import type { ActivateOptions } from '../api.js';
import type { CameraRequest } from './camera-requests.js';
import { contentKey } from './content-key.js';
import { type Binding, useErrorBoundary, useHandle, useLatest, useProvided } from './context.js';
import { useStableEffect } from './use-stable-effect.js';

/** `useTarget` gives null at first, so a target may be null wherever one is asked for. */
type Awaiting<Value> = Value extends TargetHandle
  ? Value | null
  : Value extends readonly (infer Member)[]
    ? TargetHandle extends Member
      ? readonly (Member | null | { readonly target: null; readonly weight?: number })[]
      : Value
    : Value;

type AwaitingAll<Values> = { [Name in keyof Values]: Awaiting<Values[Name]> };

type WithAwaiting<Options> = {
  [Key in keyof Options]: Key extends 'params' | 'variables' ? AwaitingAll<Options[Key]> : Options[Key];
};

/** The options of `activate`. Only `params` and `context` are kept up to date; the rest are read at activation. */
export type UseCameraOptions<Definition = CameraDefinition, Context extends string = string> = WithAwaiting<
  ActivateOptions<Definition, Context>
> & {
  /** The transition by which its context is popped when the component leaves. */
  exit?: Transition;
};

/** The camera that a `useCamera` has started. */
interface Activation {
  readonly request: CameraRequest;
  handle?: CameraHandle;
  /** The content key of each parameter as the camera has it. */
  sent: Map<string, string>;
}

type Values = Record<string, unknown>;
type Declarations = Readonly<Record<string, { type: string; required?: boolean; default?: unknown } | undefined>>;

/**
 * Runs a camera while the component is mounted and `camera` is not null. It starts once no required parameter is null,
 * and until then the handle is null.
 */
export function useCamera(
  camera: string | CameraReference | null | false | undefined,
  options: UseCameraOptions = {},
): CameraHandle | null {
  const { binding, definitions, compiling } = useProvided('useCamera');
  const name = typeof camera === 'object' ? camera?.name : camera;
  const definition = name && Object.hasOwn(definitions, name) ? definitions[name] : undefined;
  const declared = definition && ((definition.params ?? {}) as Declarations);
  const params = withoutNulls(options.params, declared);
  const variables = withoutNulls(options.variables, definition?.variables);
  const context = options.context ?? binding.requests.base;
  const latest = useLatest({ ...options, params, variables });
  const [handle, setHandle] = useHandle<CameraHandle>(binding);
  const fail = useErrorBoundary();
  const running = useRef<Activation | null>(null);

  // The camera starts one commit after mounting, when the targets that mounted with it have their handles.
  const [mounted, setMounted] = useState<Binding | null>(null);
  useEffect(() => {
    setMounted(binding);
    return mounted === binding ? undefined : binding.requests.hold();
  }, [binding, mounted]);
  const isRequired = (param: string): boolean => !declared || declared[param]?.required === true;
  const lacking = Object.entries(options.params ?? {}).some(([param, value]) => value === null && isRequired(param));

  useStableEffect(
    () => () => {
      if (!running.current) return;
      binding.requests.remove(running.current.request, latest.current.exit);
      running.current = null;
      setHandle(null);
    },
    [binding, name, context, latest, setHandle],
  );

  // Starts the camera as soon as it has all that it needs.
  useEffect(() => {
    if (running.current || !name || mounted !== binding || lacking || compiling.includes(name)) return;
    if (!binding.view.alive) return;
    const start = (): CameraHandle => {
      const { exit: _, ...given } = latest.current;
      // A camera that starts again may have lost a required target since, so the last known value stands in.
      Object.assign(known, given.params);
      const required = Object.entries(known).filter(([param]) => isRequired(param));
      const all = { ...Object.fromEntries(required), ...given.params };
      run.handle = binding.view.activate(name, { ...given, params: all });
      run.sent = new Map(Object.entries(given.params).map(([param, value]) => [param, contentKey(value)]));
      setHandle(run.handle);
      return run.handle;
    };
    const known: Values = {};
    const run: Activation = { request: { context, start, fail }, sent: new Map() };
    binding.requests.add(run.request);
    running.current = run;
  });

  // Sends the parameters that have changed. One that is no longer given goes back to its default.
  useEffect(() => {
    if (!running.current || compiling.includes(name as string)) return;
    const { handle: live, sent } = running.current;
    for (const param of new Set([...sent.keys(), ...Object.keys(params)])) {
      const key = contentKey(params[param]);
      if (sent.get(param) === key) continue;
      sent.set(param, key);
      const shape = declared?.[param];
      const value = params[param] ?? shape?.default ?? (shape?.type === 'target' && !shape.required ? null : undefined);
      if (value !== undefined) live!.set(param, value);
    }
  });

  return handle;
}

/** Leaves out the values, and the members of groups, that are not there yet. */
function withoutNulls(values: object | undefined, declared: Declarations | undefined): Values {
  const entries = Object.entries(values ?? {}).filter(([, value]) => value != null);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      const isGroup = declared?.[name]?.type === 'targets' && Array.isArray(value);
      return [name, isGroup ? value.filter((member) => member !== null && member?.target !== null) : value];
    }),
  );
}
