// Finds and ranks the entries of a list by what the user has typed.

export interface Searchable {
  readonly name: string;
  readonly description: string;
  readonly purpose?: string;
  /** More text to find it by, such as the names of its inputs. */
  readonly keywords?: string;
}

/** Returns the entries that have every word. Those with the words in their name come first, and ties keep their order. */
export function search<Entry extends Searchable>(entries: readonly Entry[], query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const whole = words.join('');
  const rankOf = (entry: Entry): number => {
    const name = entry.name.toLowerCase().replaceAll(' ', '');
    const texts = [name, entry.purpose, entry.description, entry.keywords];
    const has = (count: number): boolean => {
      const text = texts.slice(0, count).join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return [name === whole, name.startsWith(whole), ...texts.map((_, i) => has(i + 1))].indexOf(true);
  };
  const ranked = entries.map((entry) => ({ entry, rank: rankOf(entry) })).filter(({ rank }) => rank >= 0);
  return ranked.toSorted((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}
