/** A context, from its push until nothing reaches its cameras any more. One that is pushed again is a new object. */
export interface Context {
  /** The id of its view. */
  readonly view: number;
  readonly name: string;
  /** Whether it runs by the `realDt` of each frame, and so moves while the game is paused. */
  realTime: boolean;
}
