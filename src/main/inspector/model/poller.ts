// Asks the engine about its live cameras, as seldom as it can while keeping the inspector up to date.

import { own } from '../../../../shared/errors.js';
import type { EngineState } from '../../../../shared/inspection.js';
import type { CatalogDescription, TypeDescription } from '../../../worker/features/inspection/reporter.js';
import type { Core } from '../../core/core.js';
import type { Transport } from '../../core/transport/transport.js';
import { compiledNow } from '../../features/redefining/index.js';
import { readCatalog, type Catalog } from './catalog.js';
import { GraphIndex } from './graph-index.js';
import { Reporter } from './report.js';
import { CameraValues, sampleOf, sampleShared, type Sample } from './sample.js';
import type { Report } from './types.js';

/** Milliseconds between reports, while the same cameras live. */
const REPORT_MS = 100;

/** Keeps the engine's newest answer, with the report and the values that go with it. */
export class Poller {
  answer: EngineState | null = null;
  sample: Sample | null = null;
  report: Report | null = null;
  catalog: Catalog | null = null;
  /** The graph of each camera type in use, by the type's id. A patch's id is negative. */
  readonly graphIndexes = new Map<number, GraphIndex>();
  closed = false;
  readonly #core: Core;
  readonly #reporter: Reporter;
  /** The transport that gave the answer. A restart replaces it. */
  #transport: Transport | null = null;
  /** The service's frame, count of answers and revision when the last question was asked. */
  #askedAt = '';
  #reportedAt = -Infinity;
  /** Whether an answer has arrived since the last report was made. */
  #reportOwed = false;
  #asking: Promise<void> | null = null;

  constructor(core: Core) {
    this.#core = core;
    this.#reporter = new Reporter(core);
  }

  /**
   * Copies the newest values from shared memory if it can, and asks the engine if that is not enough.
   * @param revision A number that changes whenever the definitions do.
   */
  update(revision: number): void {
    const { link, frame } = this.#core;
    const connected = this.answer !== null && link.transport === this.#transport && !link.down;
    const read = connected && link.transport.kind === 'shared' ? sampleShared(this.answer!) : 'outdated';
    if (read && read !== 'outdated') this.sample = read;
    const due = performance.now() - this.#reportedAt >= REPORT_MS;
    const now = `${frame} ${link.answers} ${revision}`;
    const reportIsStale = now !== this.#askedAt || !connected || this.sample!.frame !== this.report!.frame;
    const valuesAreStale = read === 'outdated' && (now !== this.#askedAt || link.transport.kind === 'shared');
    if (this.#asking || !(valuesAreStale || (due && (reportIsStale || this.#reportOwed)))) return;
    this.#askedAt = now;
    this.ask(due).catch((error: unknown) => {
      if (!this.#core.lifespan.ended) console.error('dollygrip: the inspector got no answer.', error);
    });
  }

  /** Asks the engine, and makes a report if `report` is set. Questions go one at a time, to keep their order. */
  async ask(report: boolean): Promise<void> {
    while (this.#asking) await this.#asking;
    if (this.closed) return;
    const { link, lifespan, types } = this.#core;
    const asked = lifespan.guard(() =>
      link.ask(async (transport, lost) => {
        const answer = await transport.control.readState({
          shared: transport.kind === 'shared',
          wanted: [...types.byName.values(), ...compiledNow(this.#core).patches.values()].map(({ id }) => id),
          known: [...this.graphIndexes.keys()],
          catalog: !this.catalog,
        });
        if (!this.closed && !lost.aborted) this.#accept(answer!, transport, report);
      }),
    );
    this.#asking = asked.catch(() => {}).then(() => void (this.#asking = null));
    return asked;
  }

  cameraValues(): CameraValues[] {
    const { answer, sample, graphIndexes } = this;
    if (!answer || !sample) return [];
    return answer.cameras.map(
      ({ type }, i) => new CameraValues(answer, sample, i, graphIndexes.get(type)!, this.#core.origin),
    );
  }

  #accept(answer: EngineState, transport: Transport, report: boolean): void {
    const { types, cameras, origin, firstConfig } = this.#core;
    const { patches } = compiledNow(this.#core);
    const known = [
      ...patches.values(),
      ...types.byName.values(),
      ...[...cameras.byHandle.values(), ...types.replaced].map(({ type }) => type),
    ];
    if (answer.catalog) this.catalog = readCatalog(JSON.parse(answer.catalog) as CatalogDescription);
    for (const [id, json] of answer.types) {
      const type = JSON.parse(json) as TypeDescription;
      // A patch that came with the options has its definition only there.
      const patch =
        id < 0 ? own((firstConfig.patches ?? {}) as Record<string, unknown>, type.manifest.name) : undefined;
      const definition = known.find((each) => each.id === id)?.definition ?? patch;
      this.graphIndexes.set(id, new GraphIndex(type, definition, origin, this.catalog!));
    }
    const used = new Set([
      ...[...types.byName.values(), ...patches.values()].map(({ id }) => id),
      ...answer.cameras.map(({ type }) => type),
    ]);
    for (const id of this.graphIndexes.keys()) if (!used.has(id)) this.graphIndexes.delete(id);

    const same = transport === this.#transport && cameraListOf(answer) === cameraListOf(this.answer!);
    const sample = sampleOf(answer);
    // Shared memory may already have given a newer sample than this answer holds.
    if (!same || answer.epoch !== this.answer!.epoch || !(this.sample!.frame > sample.frame)) this.sample = sample;
    this.answer = answer;
    this.#transport = transport;
    this.#reportOwed = same && !report;
    if (this.#reportOwed) return;
    this.report = this.#reporter.report(answer, sample.frame, this.graphIndexes);
    this.#reportedAt = performance.now();
  }
}

function cameraListOf({ cameras }: EngineState): string {
  return cameras.map(({ id, type }) => `${id}:${type}`).join();
}
