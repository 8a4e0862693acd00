// The map, drawn by plotly.js. On a server's page, #atlas says where the data are and where a dot leads.
"use strict";

(async () => {
  const byId = (id) => document.getElementById(id);
  const { source, ...pages } = byId("atlas").dataset;
  const [plot, status, search, bridges] = ["", "-status", "-search", "-bridges"].map((end) => byId(`map${end}`));
  const years = [byId("map-from"), byId("map-to")];
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  const response = source && (await fetch(source));
  const map = source ? await response.json() : JSON.parse(byId("map-data").textContent);
  if (map.error) return (status.textContent = map.error);
  const { dots, areas } = map;
  const all = dots.id.map((_, at) => at);
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const people = map.people ?? dots;
  const wordsOf = (text) => folded(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  const titles = map.people ? dots.name.map(folded) : [];
  const names = people.name.map((name) => ` ${wordsOf(name).join(" ")}`);
  if (map.people) search.placeholder += ", or words of a title";
  let pins = map.marks;
  // plotly.js reads some HTML in its texts.
  const plain = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt()};`);
  const colourOf = (field) => map.colours[field] ?? map.others;
  const size = Math.min(Math.max(400 / Math.sqrt(all.length), 2.5), 9);

  const trace = (some, marker, more) => ({
    type: "scattergl",
    mode: "markers",
    x: some.map((at) => dots.x[at]),
    y: some.map((at) => dots.y[at]),
    customdata: some,
    text: some.map((at) => plain(dots.name[at].slice(0, 90))),
    hoverinfo: "text",
    marker,
    ...more,
  });

  const spans = () =>
    map.bridges.map(({ one, other, people }) => ({
      type: "scatter",
      mode: "lines",
      x: [areas[one].x, (areas[one].x + areas[other].x) / 2, areas[other].x],
      y: [areas[one].y, (areas[one].y + areas[other].y) / 2, areas[other].y],
      line: { color: "#33333359", width: 1 + (5 * people) / Math.max(map.bridges[0].people, 10) },
      text: plain(`${people} wrote on both ${areas[one].name} and ${areas[other].name}`),
      hoverinfo: "text",
    }));

  // Pins come first, and then each area whose label has room at this zoom.
  function labels([left, right], [bottom, top]) {
    const taken = [];
    const fits = ({ x, y, name }) => {
      const box = [((x - left) / (right - left)) * plot.clientWidth, ((y - bottom) / (top - bottom)) * plot.clientHeight, name.length * 3.8 + 4];
      const free = taken.every((other) => Math.abs(other[0] - box[0]) > other[2] + box[2] || Math.abs(other[1] - box[1]) > 19);
      return free && x > left && x < right && y > bottom && y < top && taken.push(box);
    };
    const label = ({ x, y, name }, more) => ({ x, y, text: plain(name), showarrow: false, bgcolor: "#ffffffc0", ...more });
    const pinned = ({ x, y, label: name, is_you }) => {
      const way = y < (top + bottom) / 2 ? 1 : -1;
      const rise = [...pins.keys()].map((n) => way * (20 + 20 * n)).find((up) => fits({ x, y: y + (up * (top - bottom)) / plot.clientHeight, name }));
      const style = { showarrow: true, arrowhead: 0, arrowwidth: 1, ax: 0, ay: -rise, bgcolor: is_you ? "#a84d08" : "#1d2528", font: { color: "#fff" } };
      return rise ? label({ x, y, name }, style) : [];
    };
    return [...pins.flatMap(pinned), ...areas.filter(fits).map((area) => label(area))];
  }

  const axis = (values) => ({ visible: false, range: [-0.06, values.reduce((a, b) => Math.max(a, b)) + 0.06] });
  const layout = {
    xaxis: axis(dots.x),
    yaxis: axis(dots.y),
    margin: { l: 0, r: 0, t: 0, b: 0 },
    font: { family: "system-ui, sans-serif", size: 12, color: "#1d2528" },
    dragmode: "pan",
    showlegend: false,
  };
  const labelsInView = () => labels(layout.xaxis.range, layout.yaxis.range);

  function draw() {
    const [from, to] = years.map((range) => (range.labels[0].lastChild.textContent = range.value));
    const whole = from === years[0].min && to === years[1].max;
    const inYears = (some, at) => whole || (some.first_year[at] <= to && some.last_year[at] >= from);
    const shown = all.filter((at) => inYears(dots, at));
    const words = wordsOf(search.value);
    const named = words.length ? [...names.keys()].filter((at) => inYears(people, at) && words.every((word) => names[at].includes(` ${word}`))) : [];
    const found = !map.people ? named : words.length ? shown.filter((at) => words.every((word) => titles[at].includes(word))) : [];
    const first = named.sort((a, b) => people.papers[b] - people.papers[a]).slice(0, 8);
    mark(first.map((at) => ({ id: people.id[at], label: people.name[at], x: people.x[at], y: people.y[at] })));
    const traces = [...Map.groupBy(shown, (at) => colourOf(dots.field[at]))].map(([color, some]) => {
      const sizes = map.of === "people" ? some.map((at) => size * dots.papers[at] ** 0.3) : size;
      return trace(some, { color, size: sizes, opacity: words.length ? 0.15 : 0.6, line: { width: 0 } });
    });
    const ringed = { color: "#1d2528", size: found.length > 500 ? 4 : 10, line: { color: "#fff", width: 1 } };
    const rings = { type: "scatter", x: pins.map((pin) => pin.x), y: pins.map((pin) => pin.y), text: pins.map((pin) => plain(pin.label)) };
    traces.push(trace(found, ringed), ...(bridges.checked ? spans() : []), trace([], { ...ringed, size: 10 }, rings));
    const counted = (some) => some.length.toLocaleString("en");
    const bearers = map.people && named.length ? ` People with such a name: ${counted(named)}.` : "";
    status.textContent = `${counted(shown)} ${map.of}${words.length ? `, of which ${counted(found)} match` : ""}.${bearers}`;
    list([...first.map((at) => item("people", people, at)), ...(map.people ? found.slice(0, 4) : []).map((at) => item("papers", dots, at))]);
    layout.annotations = labelsInView();
    const buttons = [["zoomIn2d", "zoomOut2d", "resetScale2d"]];
    return Plotly.react(plot, traces, layout, { responsive: true, scrollZoom: true, displaylogo: false, displayModeBar: true, modeBarButtons: buttons });
  }

  // Those who are found are labelled, here and in the downloads and the other view.
  const onward = [...document.querySelectorAll("main a[href*='/map'][href*='of=']")].map((link) => [link, link.href]);
  function mark(found) {
    const added = found.filter(({ id }) => !map.marks.some((one) => one.id === id));
    pins = [...map.marks, ...added];
    for (const [link, address] of onward) link.href = address + added.map(({ id }) => `&them=${encodeURIComponent(id)}`).join("");
  }

  const addressOf = (kind, id) => `${pages[kind]}?${new URLSearchParams({ id })}`;
  const item = (kind, some, at) =>
    source ? element("a", { href: addressOf(kind, some.id[at]) }, some.name[at]) : `${some.name[at]} (${areas[some.area[at]].name})`;
  const list = (items) => byId("map-found").replaceChildren(...items.map((one) => element("li", {}, one)));

  const dated = dots.first_year.concat(dots.last_year).filter(Boolean).sort((a, b) => a - b);
  years.forEach((range, end) => Object.assign(range, { min: dated[0] ?? 0, max: dated.at(-1) ?? 0, value: dated.at(-end) ?? 0 }));
  const keys = [...map.fields.slice(0, map.colours.length), ...(map.fields.length > map.colours.length ? ["Other fields"] : [])];
  byId("map-legend").append(
    ...keys.map((name, field) => {
      const key = element("span");
      key.style.background = colourOf(field);
      return element("li", {}, key, name);
    }),
  );

  await draw();
  plot.on("plotly_relayout", (change) => change.annotations || Plotly.relayout(plot, { annotations: labelsInView() }));
  plot.on("plotly_click", ({ points: [{ customdata: at }] }) => {
    if (at !== undefined) source ? location.assign(addressOf(map.of, dots.id[at])) : list([item(map.of, dots, at)]);
  });
  let waiting;
  byId("map-controls").addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(draw, 120);
  });
  byId("map-controls").addEventListener("submit", (event) => event.preventDefault());
})();
