import type uPlot from "uplot";
import type { DriftTimeline, Scored } from "../../lib/bindings";
import { axis, block, CHAPTER_SCALE, chapterAxis, type Drawing, type Inks } from "../../lib/plot";

interface Handlers {
  hover: (at: number | null, x: number) => void;
  open: (at: number) => void;
  choose: (first: number, last: number) => void;
}

/** A shorter drag, in pixels or in chapters, is a click that slipped. */
const LEAST_DRAG = 30;
const LEAST_CHAPTERS = 3;

/** A circle for the author's chapters and a triangle for a model's; filled when past the threshold, small and grey when unsure. */
function mark(chart: uPlot, row: Scored, size: number, ink: Inks): void {
  const isUnsure = row.verdict === "unsure";
  const radius = isUnsure ? size / 2 : size;
  const { ctx } = chart;
  const [x, y] = [chart.valToPos(row.number, "x", true), chart.valToPos(row.score, "y", true)];
  ctx.beginPath();
  if (row.modelWritten) {
    ctx.moveTo(x, y - 1.3 * radius);
    ctx.lineTo(x + 1.2 * radius, y + 0.9 * radius);
    ctx.lineTo(x - 1.2 * radius, y + 0.9 * radius);
    ctx.closePath();
  } else {
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
  }
  ctx.strokeStyle = row.verdict === "drifted" ? ink.accent : ink.ink;
  ctx.fillStyle = row.verdict === "drifted" ? ink.accent : ink.card;
  if (isUnsure) ctx.strokeStyle = ctx.fillStyle = ink.muted;
  ctx.fill();
  ctx.stroke();
}

function annotate(chart: uPlot, { timeline, threshold, onset }: DriftTimeline, top: number, ink: Inks): void {
  const { ctx, bbox } = chart;
  const scale = devicePixelRatio;
  ctx.save();
  ctx.font = `${12 * scale}px ${ink.sans}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "bottom";
  ctx.lineWidth = scale;
  const y = chart.valToPos(threshold, "y", true);
  ctx.strokeStyle = ctx.fillStyle = ink.muted;
  ctx.setLineDash([5 * scale, 4 * scale]);
  ctx.beginPath();
  ctx.moveTo(bbox.left, y);
  ctx.lineTo(bbox.left + bbox.width, y);
  ctx.stroke();
  ctx.setLineDash([]);
  ctx.fillText("高过这条线算偏离", bbox.left + 8 * scale, y - 4 * scale);
  if (onset !== null) {
    block(chart, ink.accent, [onset - 0.5, onset - 0.5], [-0.12, top]);
    const x = chart.valToPos(onset - 0.5, "x", true);
    const onLeft = x > bbox.left + bbox.width / 2;
    ctx.textAlign = onLeft ? "right" : "left";
    ctx.fillText(`第 ${onset} 章起`, x + (onLeft ? -8 : 8) * scale, bbox.top + 20 * scale);
  }
  ctx.lineWidth = (timeline.length > 300 ? 0.6 : 1.4) * scale;
  const radius = Math.max(1.2 * scale, Math.min(4.5 * scale, bbox.width / timeline.length / 2.4));
  for (const row of timeline) mark(chart, row, radius, ink);
  ctx.restore();
}

export function driftDrawing(drift: DriftTimeline, ink: Inks, handlers: Handlers): Drawing {
  const { timeline } = drift;
  const top = Math.max(1.5, ...timeline.map((row) => row.score)) + 0.25;
  const listenForPresses = (chart: uPlot): void => {
    const leftOf = (event: MouseEvent): number => event.clientX - chart.over.getBoundingClientRect().left;
    const release = (from: number, to: number): void => {
      const first = chart.posToIdx(Math.min(from, to));
      const last = chart.posToIdx(Math.max(from, to));
      const isDrag = Math.abs(to - from) >= LEAST_DRAG && last - first + 1 >= LEAST_CHAPTERS;
      if (isDrag) handlers.choose(first, last);
      else handlers.open(chart.posToIdx(from));
    };
    chart.over.style.cursor = "crosshair";
    chart.over.addEventListener("mousedown", (press) => {
      if (press.button !== 0) return;
      const from = leftOf(press);
      const onmouseup = (event: MouseEvent): void => {
        if (chart.over.isConnected) release(from, leftOf(event));
      };
      document.addEventListener("mouseup", onmouseup, { once: true });
    });
  };
  const shadeBaseline = (chart: uPlot): void => {
    for (const { number } of timeline.filter((row) => row.inBaseline))
      block(chart, ink.shade, [number - 0.51, number + 0.51], [-0.12, top]);
  };
  return {
    data: [timeline.map((row) => row.number), timeline.map((row) => row.score)],
    padding: [4, 4, 0, 0],
    scales: { x: CHAPTER_SCALE, y: { range: [-0.12, top] } },
    axes: [chapterAxis(ink), axis(ink, { size: 34, incrs: [0.5, 1, 2, 5] })],
    series: [{}, { stroke: ink.edge, width: timeline.length > 300 ? 0.3 : 1.2, points: { show: false } }],
    cursor: {
      y: false,
      points: { show: false },
      drag: { x: true, y: false, setScale: false, dist: LEAST_DRAG },
    },
    hooks: {
      ready: [listenForPresses],
      drawClear: [shadeBaseline],
      draw: [(chart) => annotate(chart, drift, top, ink)],
      setSelect: [(chart) => chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false)],
      setCursor: [({ cursor }) => handlers.hover(cursor.idx ?? null, cursor.left ?? 0)],
    },
  };
}
