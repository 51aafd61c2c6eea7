/** Something whose frames are measured. */
export interface Contestant {
  hasWorker: boolean;
  /** For one that is too slow for the usual warm-up. */
  warmUpFrames?: number;
  /** The game's share of a frame. */
  move(): void;
  /** The camera's share of a frame. */
  frame(): void;
  /** The rest of the camera's share, if the game does other work in between. */
  endFrame?(): void;
  /** How long that other work takes. */
  otherWorkMs?: number;
  /** In how many frames so far the pose had not arrived. */
  missedFrames?(): number;
  /** Milliseconds that a worker has spent on frames so far. */
  workerMs?(): number;
  /** Whether a worker has yet to answer the last frame. */
  isBehind?(): boolean;
  /** Throws if the job was not really done, and frees what it holds. */
  finish(): void | Promise<void>;
}
