/** Something whose frames are measured. */
export interface Contestant {
  hasWorker: boolean;
  /** The game's share of a frame. */
  move(): void;
  /** The camera's share of a frame. */
  frame(): void;
  /** Throws if the job was not really done, and frees what it holds. */
  finish(): void | Promise<void>;
}
