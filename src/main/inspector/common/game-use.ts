/** Says how the game's code may depend on a name, if it may. The editor cannot change that code. */
export function gameUse(name: string, isStarted: boolean, isSaved: boolean): string | undefined {
  if (isStarted) return `The game has started "${name}", and its code may call it by that name.`;
  return isSaved ? `The game's code may call "${name}" by that name.` : undefined;
}
