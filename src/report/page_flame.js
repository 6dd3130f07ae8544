// The flame graph. data.frames has [parent, own cost, total cost, function], the costliest first.
const NARROWEST_FRAME = 0.001;

function frameTree() {
  const frames = [];
  for (const [parentIndex, own, total, name] of data.frames) {
    const parent = frames[parentIndex];
    const frame = {parent, own, total, name, children: [], depth: parent ? parent.depth + 1 : 0};
    parent?.children.push(frame);
    frames.push(frame);
  }
  return frames[0];
}

function describeFrame(frame) {
  const leftOut = frame.children.reduce((rest, child) => rest - child.total,
                                        frame.total - frame.own);
  return `: ${formatCost(frame.total)} ${UNIT} (${formatShare(frame.total, WHOLE_COST)}), ` +
         `${formatCost(frame.own)} in its own code` +
         (leftOut ? `, ${formatCost(leftOut)} in calls too small or too deep to draw` : '');
}

function showDetail(frame) {
  const detail = document.getElementById('detail');
  detail.replaceChildren();
  add(detail, 'span', 'name', frame.name);
  detail.append(describeFrame(frame));
}

function warmHue(name) {
  return [...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 47, 0) + 4;
}

function showFlame() {
  const graph = document.getElementById('flame');
  const root = frameTree();
  let buttons = new Map();  // by frame

  function draw(frame, left, width, className) {
    const button = add(graph, 'button', className, frame.name);
    button.tabIndex = -1;
    button.setAttribute('aria-label', frame.name + describeFrame(frame));
    button.style.left = `${100 * left}%`;
    button.style.width = `${100 * width}%`;
    button.style.setProperty('--depth', frame.depth);
    button.style.setProperty('--hue', warmHue(frame.name));
    button.onclick = () => zoom(frame).focus();
    button.onmouseenter = () => showDetail(frame);
    button.onfocus = () => select(frame);
    button.onkeydown = event => move(frame, event);
    buttons.set(frame, button);
  }

  function drawCallees(frame, left, scale) {
    for (const child of frame.children) {
      const width = child.total / scale;
      if (width >= NARROWEST_FRAME) {
        draw(child, left, width, '');
        drawCallees(child, left, scale);
      }
      left += width;
    }
  }

  // The graph is one stop for Tab.
  function select(frame) {
    graph.querySelector('[tabindex="0"]')?.setAttribute('tabindex', -1);
    buttons.get(frame).tabIndex = 0;
    showDetail(frame);
  }

  function zoom(frame) {
    graph.replaceChildren();
    buttons = new Map();
    for (let outer = frame; outer; outer = outer.parent) {
      draw(outer, 0, 1, outer === frame ? '' : 'outer');
    }
    drawCallees(frame, 0, frame.total);
    graph.style.setProperty('--depth', Math.max(...[...buttons.keys()].map(f => f.depth)) + 1);
    select(frame);
    return buttons.get(frame);
  }

  function move(frame, event) {
    const level = [...buttons.keys()].filter(other => other.depth === frame.depth);
    const targets = {
      ArrowUp: frame.parent,
      ArrowDown: frame.children.find(child => buttons.has(child)),
      ArrowLeft: level[level.indexOf(frame) - 1],
      ArrowRight: level[level.indexOf(frame) + 1],
    };
    if (event.key === 'Escape') {
      zoom(root).focus();
    } else if (event.key in targets && !event.altKey) {
      event.preventDefault();
      buttons.get(targets[event.key])?.focus();
    }
  }

  zoom(root);
}

showFlame();
