// The two functions of three-mesh-bvh that build its packed tree. They import nothing from three.js, and are not part of
// its public interface: the version is pinned, and the build bundles it.

declare module 'three-mesh-bvh/src/core/build/buildTree.js' {
  export function buildTree(
    owner: { primitiveBuffer: Uint32Array; primitiveBufferStride: number },
    primitiveBounds: Float32Array,
    offset: number,
    count: number,
    options: { maxDepth: number; targetLeafSize: number; _strictLeafSize: number; strategy: number },
    loadRange: null,
  ): ArrayBuffer;
}

declare module 'three-mesh-bvh/src/core/build/computeBoundsUtils.js' {
  export function getBounds(
    primitiveBounds: Float32Array,
    offset: number,
    count: number,
    bounds: Float32Array,
    centroidBounds: Float32Array,
  ): void;
}
