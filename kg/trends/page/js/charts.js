// The four kinds of chart. Each dataset knows its group, so that a click can lead to papers.

import { groups, periods, shareText, whole } from "./data.js";

const token = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const colour = (n) => token("palette").split(/,\s*/)[n];
const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function periodAxis(margin, shown = periods.filter(({ stray }) => !stray)) {
  return {
    type: "linear",
    min: shown[0].time - margin,
    max: shown.at(-1).time + margin,
    offset: false,
    grid: { display: false },
    afterBuildTicks(axis) {
      const fitting = Math.max(axis.chart.width / (periods[0].label.length * 9 + 30) - 1, 1);
      const room = (axis.max - axis.min) / fitting;
      axis.ticks = [];
      for (const { time } of [...shown].reverse()) {
        if (!axis.ticks.length || axis.ticks[0].value - time >= room) {
          axis.ticks.unshift({ value: time });
        }
      }
    },
    ticks: {
      autoSkip: false,
      maxRotation: 0,
      callback: (time) => periods.find((period) => period.time === time)?.label,
    },
  };
}

function nameAxis(numbers) {
  const labels = numbers.map((number) => groups[number].label);
  const callback = function (n) {
    const room = Math.floor(this.chart.width / 14);
    const split = labels[n].length > room ? labels[n].lastIndexOf(" ", room) : -1;
    const lines = split > 0 ? [labels[n].slice(0, split), labels[n].slice(split + 1)] : [labels[n]];
    return lines.map((line) => cut(line, room));
  };
  return { labels, grid: { display: false }, ticks: { autoSkip: false, callback } };
}

function shares({ numbers, tone }) {
  const banded = numbers.length <= 2; // more bands would hide each other
  const datasets = numbers.flatMap((number, n) => {
    const { label, series } = groups[number];
    const ink = tone ? token(tone) : colour(n);
    const held = [...periods.keys()].filter((n) => series.totals[n] && !periods[n].stray);
    const line = (values) => ({
      data: held.map((period) => ({ x: periods[period].time, y: values[period], period })),
      borderColor: ink,
      pointRadius: 0,
      pointHitRadius: 0,
      pointHoverRadius: 0,
      order: 1,
    });
    const main = {
      ...line(series.counts.map((count, period) => count / series.totals[period])),
      label: cut(label, 40),
      number,
      order: 0,
      clip: 6,
      borderWidth: 2,
      pointRadius: held.length > 24 ? 2 : 3,
      pointHoverRadius: 5,
      backgroundColor: ink,
      pointBackgroundColor: held.map((period) => (series.unreliable[period] ? token("card") : ink)),
    };
    const band = [
      { ...line(series.low), borderWidth: 0 },
      { ...line(series.high), borderWidth: 0, fill: "-1", backgroundColor: `${ink}24` },
    ];
    const dashed = series.adjusted && {
      ...line(series.adjusted),
      borderWidth: 1.5,
      borderDash: [4, 3],
    };
    return banded ? [main, ...band, dashed].filter(Boolean) : [main];
  });
  const y = {
    min: 0,
    max: banded ? Math.max(...numbers.map((number) => groups[number].series.ceiling)) : undefined,
    ticks: {
      includeBounds: false,
      maxTicksLimit: 6,
      callback: (share) => `${Number((100 * share).toPrecision(3))}%`,
    },
  };
  const says = ({ dataset, raw }) => shareText(groups[dataset.number].series, raw.period);
  // A family's papers may begin long after the others.
  const { totals } = groups[numbers[0]].series;
  const held = periods.filter(({ stray }, n) => totals[n] && !stray);
  return {
    type: "line",
    datasets,
    scales: { x: periodAxis(0, held.length > 1 ? held : undefined), y },
    legend: numbers.length > 1,
    says,
  };
}

function bars({ numbers }) {
  const data = numbers.map((number, y) => ({ x: groups[number].size, y, number }));
  const x = {
    position: "top",
    ticks: { precision: 0, maxTicksLimit: 7 },
    title: { display: true, text: "papers" },
  };
  const says = ({ raw }) => `Papers: ${whole(raw.x)}`;
  const datasets = [{ data, backgroundColor: colour(0), borderRadius: 3, maxBarThickness: 20 }];
  return { type: "bar", indexAxis: "y", datasets, scales: { x, y: nameAxis(numbers) }, says };
}

function spans({ numbers, spans }) {
  const data = spans.map(([first, last], y) => ({
    x: [periods[first].time - 0.5, periods[last].time + 0.5],
    y,
    number: numbers[y],
    span: [first, last],
  }));
  const says = ({ raw }) => spans[raw.y].map((end) => periods[end].label).join(" to ");
  const datasets = [{ data, backgroundColor: colour(0), borderRadius: 3, borderSkipped: false }];
  const scales = {
    x: { ...periodAxis(0.5), position: "top", grid: { offset: false } },
    y: nameAxis(numbers),
  };
  return { type: "bar", indexAxis: "y", datasets, scales, says };
}

function stack({ numbers }) {
  const datasets = numbers.map((number, n) => ({
    label: cut(groups[number].label, 40),
    number,
    data: groups[number].series.counts.map((y, period) => ({ x: periods[period].time, y, period })),
    backgroundColor: colour(n),
  }));
  const y = { stacked: true, ticks: { precision: 0 }, title: { display: true, text: "papers" } };
  const scales = { x: { ...periodAxis(0.5, periods), stacked: true }, y };
  const says = ({ dataset, raw }) => shareText(groups[dataset.number].series, raw.period);
  return { type: "bar", datasets, scales, legend: true, says };
}

// Only a group's own marks answer the pointer: its band and its dashed line do not.
Chart.Interaction.modes.group = (chart, event) => {
  const position = Chart.helpers.getRelativePosition(event, chart);
  if (chart.config.type === "bar") {
    return Chart.Interaction.modes.nearest(chart, event, { intersect: true });
  }
  const distance = ({ element }) => Math.hypot(element.x - position.x, element.y - position.y);
  const marks = chart.data.datasets.flatMap(({ number }, datasetIndex) =>
    number === undefined
      ? []
      : chart
          .getDatasetMeta(datasetIndex)
          .data.map((element, index) => ({ element, index, datasetIndex })),
  );
  return chart.isPointInArea(position)
    ? marks.sort((a, b) => distance(a) - distance(b)).slice(0, 1)
    : [];
};

// `open` is called with a group's number and, where the mark has them, its first and last period.
export function draw(canvas, { kind, ...subject }, open) {
  const { type, indexAxis, datasets, scales, legend, says } = { shares, bars, spans, stack }[kind](
    subject,
  );
  const groupOf = (dataset, mark) => mark.number ?? dataset.number;
  Chart.defaults.color = token("soft");
  Chart.defaults.borderColor = token("rule");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.getChart(canvas)?.destroy();
  canvas.parentElement.style.setProperty("--rows", subject.numbers.length);
  const tooltip = {
    displayColors: false,
    callbacks: {
      title: ([{ dataset, raw }]) =>
        [cut(groups[groupOf(dataset, raw)].label, 40), periods[raw.period]?.label]
          .filter(Boolean)
          .join(", "),
      label: says,
    },
  };
  const labels = { boxWidth: 10, boxHeight: 10, filter: (item) => item.text !== undefined };
  return new Chart(canvas, {
    type,
    data: { datasets },
    options: {
      indexAxis,
      scales,
      animation: false,
      maintainAspectRatio: false,
      locale: "en",
      interaction: { mode: "group" },
      plugins: {
        tooltip,
        legend: { display: Boolean(legend), align: "start", labels, onClick: null },
      },
      onHover(_, marks) {
        canvas.style.cursor = marks.length ? "pointer" : "";
      },
      onClick(_, [mark]) {
        const dataset = datasets[mark?.datasetIndex];
        const point = dataset?.data[mark.index];
        if (!point) return;
        const { period, span } = point;
        open(groupOf(dataset, point), period === undefined ? span : [period, period]);
      },
    },
  });
}
