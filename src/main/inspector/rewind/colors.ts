// The colours by which the strip, the plots and the scene tell the two replays apart.

export const PAST_COLORS = { original: 0xffa94d, retried: 0x5cf2b0, marker: 0xff8fc7 } as const;
