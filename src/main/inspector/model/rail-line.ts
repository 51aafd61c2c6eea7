import type { Path } from '../../../../shared/definition.js';
import type { loadTracks } from '../../core/transport/load-tracks.js';
import type { Triple } from './types.js';

const PIECES_PER_POINT = 32;
const MAX_PIECES = 1024;

/** Returns the corners of the straight pieces that a rail is drawn as, in its own space. */
export function railLine(tracks: Awaited<ReturnType<typeof loadTracks>>, path: Path): Triple[] {
  if (path.kind === 'linear') return path.points.map((point): Triple => [...point]);
  const track = tracks.trackOf(path);
  const spot = new tracks.Spot();
  const pieces = Math.min(PIECES_PER_POINT * path.points.length, MAX_PIECES);
  return Array.from({ length: path.closed ? pieces : pieces + 1 }, (_, i) => {
    spot.distance = (track.length * i) / pieces;
    track.place(spot);
    return spot.position.toArray();
  });
}
