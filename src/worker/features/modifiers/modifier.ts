import type { LayerStart } from '../../../../shared/layers.js';
import type { NodeType } from '../../core/authoring/define-node.js';
import type { NodeInstance } from '../../core/rig/node-instance.js';
import type { Camera } from '../../core/tree/camera.js';
import { Layer } from '../layers/layer.js';

const DEFAULT_DURATION = 0.3;

/** New values for the inputs of one node type. Its weight is the view's, so a new camera joins a fade where it stands. */
export class Modifier extends Layer {
  readonly priority: number;
  readonly #node: NodeType;

  constructor(call: LayerStart, node: NodeType) {
    super(call);
    this.#node = node;
    this.priority = call.settings.priority ?? 0;
    this.fadeIn = this.fadeOut = call.settings.duration ?? DEFAULT_DURATION;
    this.weigh();
  }

  /** The nodes of a camera that it changes. */
  nodesIn({ type, remaining, rig }: Camera): NodeInstance[] {
    const { tags } = this.call.settings;
    if (remaining < Infinity || (tags && !tags.some((tag) => type.tags.includes(tag)))) return [];
    return rig.nodes.filter(({ plan }) => plan.type === this.#node && plan.name === this.call.name);
  }
}
