// What the page and the Node runner say to each other.

/** One line of the table. */
export interface Row {
  label: string;
  unit: 'µs' | 'ms' | 'B' | 'kB' | 'MB' | 'frames' | '%';
  /** The figure, once for each round. */
  rounds: number[];
  /** The peer's figures, from the same rounds. */
  peer?: number[];
  /** The most that is allowed: as a ratio if there is a `peer`, else in `unit`. */
  mark?: number;
  allocators?: Allocator[];
}

export interface Allocator {
  /** The function, then its callers. */
  stack: string[];
  bytes: number;
}

export interface Table {
  title: string;
  rows: Row[];
  note?: string;
}

/** The default export of each file in scenarios/. It runs in the page. */
export type Scenario = () => Promise<Table>;

/** Allocations on the main thread count only below a function of this name. */
export const MEASURED_FUNCTION = 'measuredFrame';

export interface Allocations {
  main: Allocator[];
  worker: Allocator[];
}

/** Megabytes of JavaScript heap and array buffers, after garbage collection. */
export interface Memory {
  main: number;
  worker: number;
}

/** Milliseconds: from start to end, and without the time for which the system ran something else. */
export interface LongestTask {
  elapsed: number;
  running: number;
}

/** The page sets a performance mark of this name, by which its main thread is found in a trace. */
export const THREAD_MARK = 'main-thread';

declare global {
  interface Window {
    runScenario(name: string): Promise<Table>;
    /** Samples the main thread and, if asked, the newest worker. */
    startHeapSampling(inWorker: boolean): Promise<void>;
    stopHeapSampling(): Promise<Allocations>;
    /** Of the main thread and the newest worker. */
    measureMemory(): Promise<Memory>;
    /** Samples the main thread's or the newest worker's time. The answer is each function's own share, in per cent. */
    startProfile(inWorker: boolean): Promise<void>;
    stopProfile(below: string): Promise<[string, number][]>;
    startTaskTrace(): Promise<void>;
    stopTaskTrace(): Promise<LongestTask>;
  }
}
