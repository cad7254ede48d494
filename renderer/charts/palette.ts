export interface Palette {
  /** After Okabe and Ito, who chose them to stay apart under colour blindness. */
  series: readonly string[];
  muted: string;
  /** The strongest against the surface, and against every shade. */
  ink: string;
  text: string;
  grid: string;
  surface: string;
  /** Shades 0 to 1, ordered by lightness. */
  shades: readonly string[];
  isGrey?: boolean;
}

export const LIGHT: Palette = {
  series: ['#1d57c9', '#d55e00', '#009e73', '#b8579a', '#b98000', '#3a9fd9', '#30343c', '#7a4fd0'],
  muted: '#7c8594',
  ink: '#22262d',
  text: '#4f5868',
  grid: '#e6e9ee',
  surface: '#ffffff',
  shades: ['#fdfbe2', '#c9e9c4', '#8ccfd0', '#68a4dc'],
};

export const DARK: Palette = {
  series: ['#74a5ff', '#ff9147', '#35c9a0', '#e595c4', '#e8c04a', '#8fd8f5', '#e3e6eb', '#b49bff'],
  muted: '#8d96a5',
  ink: '#eef0f4',
  text: '#b4bcc9',
  grid: '#343a45',
  surface: '#1b1e25',
  shades: ['#23253d', '#2a4569', '#25696f', '#4a8350'],
};

/** For a chart of `count` series, whose greys are spread as far apart as they can be. */
export function greyed(palette: Palette, count: number): Palette {
  const grey = (strength: number): string => {
    const level = Math.round(palette === DARK ? 30 + 215 * strength : 255 * (1 - strength));
    return `rgb(${level},${level},${level})`;
  };
  const steps = Math.min(count, palette.series.length);
  return {
    series: palette.series.map((_, k) =>
      grey(count ? 1 - (0.66 * (k % steps)) / Math.max(1.2, steps - 1) : 0.7),
    ),
    muted: grey(0.48),
    ink: grey(1),
    text: grey(0.85),
    grid: grey(0.1),
    surface: palette.surface,
    shades: [grey(0.02), grey(0.45)],
    isGrey: true,
  };
}

export const FONT = "Inter, 'Inter Variable', Arial, sans-serif";
export const FONT_SIZE = 11.5;
/** ECharts would guess it from the width of a Chinese character, which the font may lack. */
export const LINE_HEIGHT = 14;

const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3], [13, 4]];
const SYMBOLS = ['circle', 'triangle', 'rect', 'diamond'];

export interface Pen {
  color: string;
  dash: number[];
  symbol: string;
}

/** Series differ by dash and symbol as well as by colour. A mark outside every series has position −1. */
export function penFor(position: number, muted: boolean, palette: Palette): Pen {
  const k = Math.max(0, position);
  return {
    color: muted ? palette.muted : palette.series[k % palette.series.length],
    dash: DASHES[k % DASHES.length],
    symbol: SYMBOLS[(k + Math.floor(k / palette.series.length)) % SYMBOLS.length],
  };
}
