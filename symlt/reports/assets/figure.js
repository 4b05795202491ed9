
// Draws the figure that `charts.program` describes, and draws it again when a slider moves or a label flips.
(() => {
  "use strict";
  const figure = JSON.parse(document.getElementById("program").textContent);
  const MAX_TERMS = 5000;
  const DASHES = [[], [8, 5], [2, 4], []];
  const GAP = 3; // the gap's place among the colours
  const MARK = 6; // a point's radius, in CSS pixels

  // Terms, in floats. As in symlt itself, a term has no value where any part of it is undefined.
  const close = (a, b) => Math.abs(a - b) <= 1e-12 * (Math.abs(a) + Math.abs(b));
  const over = (start, join) => (f, low, high) => {
    if (!Number.isInteger(low) || !Number.isInteger(high) || high - low > MAX_TERMS) return NaN;
    let total = start;
    for (let i = low; i <= high; i++) total = join(total, f(i));
    return total;
  };
  const product = over(1, (a, b) => a * b);
  const count = (n) => Number.isInteger(n) && n >= 0;
  const OPERATORS = {
    ...Object.fromEntries("abs sqrt exp log sin cos tan atan sinh cosh tanh min max".split(" ").map((f) => [f, Math[f]])),
    pi: () => Math.PI, true: () => true, false: () => false,
    neg: (a) => -a, add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b, div: (a, b) => a / b,
    pow: (a, b) => (Number.isNaN(a) ? NaN : a ** b),
    floor: (a) => (close(a, Math.round(a)) ? Math.round(a) : Math.floor(a)),
    ceiling: (a) => -OPERATORS.floor(-a),
    factorial: (n) => (count(n) ? product((i) => i, 1, n) : NaN),
    binomial: (n, k) => (!count(n) || !Number.isInteger(k) ? NaN : k < 0 || k > n ? 0 : product((i) => (n - k + i) / i, 1, k)),
    integer: Number.isInteger, eq: close, le: (a, b) => a < b || close(a, b), lt: (a, b) => a < b && !close(a, b),
    and: (p, q) => p && q, or: (p, q) => p || q, implies: (p, q) => !p || q, ite: (p, a, b) => (p ? a : b),
    sum: over(0, (a, b) => a + b), product, maximum: over(-Infinity, Math.max), minimum: over(Infinity, Math.min),
    app: (f, a) => f(a),
  };
  const point = new Map();
  function value(place, bound = []) {
    const [op, ...args] = figure.terms[place];
    if (op === "num") return args[0] ?? NaN;
    if (op === "var") return point.get(args[0]);
    if (op === "bound") return bound[args[0]];
    if (op === "lam") return (x) => value(args[0], [x, ...bound]);
    const result = OPERATORS[op](...args.map((arg) => value(arg, bound)));
    return Math.abs(result) === Infinity ? NaN : result;
  }

  const { low, high, labels } = figure;
  const places = figure.whole || Array.from({ length: figure.samples }, (_, n) => {
    const share = n / (figure.samples - 1);
    return figure.logX ? low * (high / low) ** share : +(low + (high - low) * share).toFixed(12);
  });
  const along = (term) => places.map((x) => {
    point.set(figure.axis, x);
    const y = value(figure.admissible) ? value(term) : NaN;
    const height = figure.logY ? Math.log10(y) : y;
    return Number.isFinite(height) ? height : null;
  });
  if (labels) point.set(labels.name, (i) => labels.values[i - 1]);

  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  const raised = (n) => String(n).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻");
  function numeral(x, digits = 4) {
    const [mantissa, exponent] = x.toExponential(2).split("e").map(Number);
    if (x === 0 || (exponent > -4 && exponent < 4 + (digits > 4) * 2)) return String(+x.toPrecision(digits)).replace("-", "−");
    return (mantissa === 1 ? "" : `${mantissa}·`.replace("-", "−")) + `10${raised(exponent)}`;
  }
  // Values on a log scale are plotted by their logarithms: uPlot's own log axis gives up on wide ranges.
  const STRIDES = [0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 20, 50, 100];
  const axis = (label, more) => ({
    stroke: () => colour("soft"), grid: { stroke: () => colour("rule"), width: 1 }, ticks: { show: false },
    values: (_, ticks) => ticks.map((tick) => (tick === null ? "" : label(tick))), ...more,
  });
  const decadesOnly = { filter: (_, ticks) => ticks, splits: () => POWERS_OF_TEN.filter((x) => low <= x && x <= high) };
  const POWERS_OF_TEN = Array.from({ length: 25 }, (_, n) => Number(`1e${n - 12}`));
  const across = axis(numeral, { label: figure.axisLabel, size: 26, labelSize: 18, ...(figure.logX && decadesOnly) });
  const up = figure.logY ? axis((y) => numeral(10 ** y, 2), { size: 58, incrs: STRIDES }) : axis(numeral, { size: 58 });

  const marks = () => figure.marks.filter((mark) => value(mark.when));
  const position = (plot, mark, inCanvas) => ["x", "y"].map((scale) => plot.valToPos(value(mark[scale]), scale, inCanvas));
  function drawMarks(plot) {
    const pen = plot.ctx;
    pen.save();
    pen.setLineDash([]);
    pen.strokeStyle = colour("soft");
    pen.lineWidth = uPlot.pxRatio;
    if (labels) pen.strokeRect(plot.bbox.left, plot.valToPos(0, "y", true), plot.bbox.width, 0);
    for (const mark of marks()) {
      pen.beginPath();
      pen.arc(...position(plot, mark, true), MARK * uPlot.pxRatio, 0, 2 * Math.PI);
      pen.fillStyle = colour(mark.flips && !labels.values[mark.flips - 1] ? "paper" : "ink");
      pen.strokeStyle = colour("ink");
      pen.lineWidth = 2 * uPlot.pxRatio;
      pen.fill();
      pen.stroke();
    }
    pen.restore();
  }

  function chart(id, terms, height, first) {
    const holder = document.getElementById(id);
    holder.replaceChildren();
    const line = (n) => ({
      stroke: () => colour(`curve-${n}`), width: labels ? 1 : 2, dash: DASHES[n].map((length) => length * uPlot.pxRatio),
      points: { show: Boolean(figure.whole), size: 4, fill: () => colour(`curve-${n}`) }, pxAlign: 0,
    });
    const view = first ? null : figure.view;
    const plot = new uPlot({
      width: holder.clientWidth, height, legend: { show: false }, cursor: { show: false }, padding: [10, 12, 0, 0],
      scales: {
        x: { time: false, distr: figure.logX ? 3 : 1, range: () => [low, high] },
        y: view ? { range: () => view } : {},
      },
      axes: [across, up],
      series: [{}, ...terms.map((_, n) => line(first + n))],
      hooks: { draw: first ? [] : [drawMarks] },
    }, [places, ...terms.map(along)], holder);
    new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height })).observe(holder);
    return { plot, terms };
  }

  const sliders = [...document.querySelectorAll("#controls input")];
  const buttons = [...document.querySelectorAll("#controls button")];
  const charts = [];
  function update() {
    for (const slider of sliders) {
      point.set(slider.name, slider.valueAsNumber);
      slider.nextElementSibling.value = numeral(slider.valueAsNumber);
    }
    for (const button of buttons) {
      const entry = labels.values[button.dataset.flips - 1];
      button.querySelector("output").value = entry;
      button.setAttribute("aria-pressed", entry === 1);
      button.hidden = !marks().some((mark) => mark.flips === +button.dataset.flips);
    }
    document.querySelectorAll(".readout").forEach((readout, n) => {
      readout.hidden = false;
      readout.querySelector("output").value = numeral(value(figure.readouts[n]), labels ? 6 : 4);
    });
    for (const { plot, terms } of charts) plot.setData([places, ...terms.map(along)]);
    document.getElementById("empty").hidden = along(figure.curves[0]).some((y) => y !== null);
  }
  function flip(index) {
    labels.values[index - 1] ^= 1;
    update();
  }

  update();
  charts.push(chart("sides", figure.curves, 300, 0));
  if (figure.gap !== null) charts.push(chart("gap", [figure.gap], 160, GAP));
  for (const slider of sliders) slider.disabled = false;
  for (const slider of sliders) slider.addEventListener("input", update);
  for (const button of buttons) button.addEventListener("click", () => flip(button.dataset.flips));
  const main = charts[0].plot;
  const under = (event) => marks().find((mark) => mark.flips && Math.abs(position(main, mark)[0] - event.offsetX) < 4 * MARK);
  main.over.addEventListener("click", (event) => under(event) && flip(under(event).flips));
  main.over.addEventListener("pointermove", (event) => { main.over.style.cursor = under(event) ? "pointer" : ""; });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
  document.getElementById("sides").plot = main; // for whoever wants the numbers
})();
