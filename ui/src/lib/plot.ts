import type uPlot from "uplot";

export type Inks = Record<
  "ink" | "muted" | "line" | "edge" | "accent" | "wash" | "card" | "shade" | "sans",
  string
>;

export type Drawing = Omit<uPlot.Options, "width" | "height"> & { data: uPlot.AlignedData };

/** A canvas cannot read the theme's variables by itself. */
export function inks(): Inks {
  const style = getComputedStyle(document.documentElement);
  const names = ["ink", "muted", "line", "edge", "accent", "wash", "card", "shade", "sans"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)])) as Inks;
}

export function axis(ink: Inks, options: uPlot.Axis): uPlot.Axis {
  return {
    stroke: ink.muted,
    font: `12px ${ink.sans}`,
    grid: { show: false },
    ticks: { show: false },
    ...options,
  };
}

export function chapterAxis(ink: Inks): uPlot.Axis {
  const incrs = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000];
  return axis(ink, {
    size: 26,
    incrs,
    values: (_, numbers) => numbers.map(String),
    border: { show: true, stroke: ink.line, width: 1 },
  });
}

/** Half a chapter of room at each end, so that the first and last marks are whole. */
export const CHAPTER_SCALE: uPlot.Scale = {
  time: false,
  range: (_, first, last) => [first - 0.5, last + 0.5],
};

/** Fills a rectangle given in the chart's own units, at least a pixel wide and high. */
export function block(
  chart: uPlot,
  colour: string,
  [left, right]: [number, number],
  [low, high]: [number, number],
): void {
  const [x, y] = [chart.valToPos(left, "x", true), chart.valToPos(high, "y", true)];
  chart.ctx.fillStyle = colour;
  chart.ctx.fillRect(
    x,
    y,
    Math.max(1, chart.valToPos(right, "x", true) - x),
    Math.max(1, chart.valToPos(low, "y", true) - y),
  );
}
