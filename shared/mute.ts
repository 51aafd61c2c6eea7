// `mute: true` turns a node off, unless the node has a use of its own for that name.

/**
 * Whether a step's `mute` is an input or a channel of its node, and not the switch.
 * @param inputs The names of the node's inputs.
 * @param channel The type of the node's channels, if it has any.
 */
export function readsMute(inputs: readonly string[], channel: string | undefined, value: unknown): boolean {
  return inputs.includes('mute') || channel === 'boolean' || (channel !== undefined && typeof value !== 'boolean');
}
