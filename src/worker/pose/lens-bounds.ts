/** Outside these, a projection matrix is singular. */
export const LENS_BOUNDS = {
  fov: { min: 0.001, max: 179.999 },
  near: { min: 0.000001 },
  far: { min: 0.000001 },
  orthoHeight: { min: 0.000001 },
} as const;
