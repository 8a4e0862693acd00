// Search as you type, for each input with data-suggest. The pages work without it, by name.
"use strict";

const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

const factsOf = (one) =>
  one.spellings
    ? [counted(one.people, "person", "people")]
    : [one.department || one.works_at[0], one.homes.join(", "), counted(one.papers, "paper", "papers"), one.latest_paper];

for (const input of document.querySelectorAll("[data-suggest]")) {
  const chosen = input.form.elements[input.dataset.fills] ?? {};
  const list = document.getElementById(`${input.id}-options`);
  let offered = [];
  let active = -1;
  let pending;

  const highlight = (index) => {
    active = index;
    [...list.children].forEach((option, n) => option.setAttribute("aria-selected", n === index));
    if (index < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  };

  const show = (found) => {
    offered = found;
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", found.length > 0);
    highlight(-1);
  };

  const close = () => {
    pending?.abort();
    show([]);
  };

  const choose = (one) => {
    input.value = one.name;
    chosen.value = one.id;
    close();
  };

  const option = (one, n) => {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${n}`, role: "option" });
    item.append(
      Object.assign(document.createElement("strong"), { textContent: one.name }),
      Object.assign(document.createElement("small"), { textContent: factsOf(one).filter(Boolean).join(" · ") }),
    );
    item.addEventListener("click", () => choose(one));
    return item;
  };

  input.addEventListener("input", async () => {
    chosen.value = "";
    pending?.abort();
    // A long text is no name, and must stay out of the request's address.
    if (input.value.trim().length < 2 || input.value.length > 100) return show([]);
    pending = new AbortController();
    const address = new URL(input.dataset.suggest, location.origin);
    address.search = new URLSearchParams({ q: input.value, limit: 7 });
    try {
      const response = await fetch(address, { signal: pending.signal });
      const found = response.ok ? await response.json() : {};
      show(found.authors ?? found.institutions ?? []);
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  });

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && offered.length) {
      highlight(active < 0 && step < 0 ? offered.length - 1 : (active + step + offered.length) % offered.length);
    } else if (event.key === "Enter" && active >= 0) {
      choose(offered[active]);
    } else if (event.key === "Escape") {
      close();
    } else {
      return;
    }
    event.preventDefault();
  });

  // Browsers forget such a field on Back, yet keep the id that was chosen for it.
  input.form.addEventListener("submit", () => history.replaceState({ ...history.state, [input.id]: [input.value, chosen.value] }, ""));
  addEventListener("pageshow", () => {
    if (history.state?.[input.id]) [input.value, chosen.value] = history.state[input.id];
  });

  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The input keeps the focus.
}
