// What is wrong with the page as it is laid out now. It gives its complaints, and each piece of text with its colour.
() => {
  const root = document.querySelector("#veil:not([hidden])") ?? document.querySelector("main:not([hidden])");
  const shown = (node) => node.checkVisibility({ visibilityProperty: true }) && !node.closest(".unseen");
  const all = (selector) => [...root.querySelectorAll(selector)].filter(shown);
  const box = (node) => node.getBoundingClientRect();
  const called = (node) => node.ariaLabel || node.textContent || node.className;
  const complaints = [];

  for (const node of all("button, input")) {
    const { x, y, width, height } = box(node);
    if (Math.min(width, height) < 43.5) complaints.push(`${called(node)} is ${width} by ${height}`);
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (x < -1 || y < -1 || x + width > innerWidth + 1 || y + height > innerHeight + 1 || !node.contains(hit)) {
      complaints.push(`${called(node)} cannot be tapped`);
    }
  }
  for (const node of all("#deck, #result, #prompt, #call .tray p")) {
    if (node.clientHeight && node.scrollHeight > node.clientHeight + 2) complaints.push(`${called(node)} is too high`);
  }
  for (const node of all("#heading, #progress, #role, #tools :not(.waiting) > bdi")) {
    if (node.scrollWidth > node.clientWidth) complaints.push(`${called(node)} is cut`);
  }
  const things = all(
    "#trick .face, #seats .avatar, #seats .name, .said .chip, .corner .chip, #felt .tray, #middle button",
  );
  for (const [index, one] of things.entries()) {
    for (const other of things.slice(index + 1)) {
      const [a, b] = [box(one), box(other)];
      const overlap = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      if (overlap > 3) complaints.push(`${called(one)} lies on ${called(other)}`);
    }
  }

  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: node, data } = walker.currentNode;
    if (!/[\p{L}\p{N}]/u.test(data) || !shown(node) || node.closest(":disabled")) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const [line] = range.getClientRects();
    const middle = [(line.left + Math.min(line.right, box(node).right)) / 2, line.y + line.height / 2];
    if (middle[1] < innerHeight) texts.push([data, getComputedStyle(node).color, middle]);
  }
  for (const node of all(".face")) {
    texts.push([
      "a card",
      getComputedStyle(node).fill,
      [box(node).x + box(node).width * 0.12, box(node).y + box(node).height * 0.6],
    ]);
  }
  return [complaints, root.id === "notice" ? texts.filter(([text]) => text !== "a card") : texts];
};
