// The source. A file in data.files has lines [number, own cost, cost with calls, text if quoted].
const OPEN_LINES = 1500;  // later files start closed
const CONTEXT = 2;
const SHORTEST_FOLD = 4;

function addLine(body, [number, own, total, text]) {
  const row = add(body, 'tr');
  for (const cost of [total, own]) {
    const cell = add(row, 'td', cost ? 'bar' : '', cost ? formatCost(cost) : '');
    cell.style.setProperty('--share', `${100 * cost / WHOLE_COST}%`);
  }
  add(row, 'th', '', number || '?').scope = 'row';
  add(row, 'td', '', text);
  return row;
}

function addFold(body, lines) {
  const row = add(body, 'tr');
  add(row, 'td').colSpan = 3;
  const button = add(add(row, 'td'), 'button', '', `Show ${lines.length} lines without a cost`);
  button.onclick = () => {
    row.replaceWith(...lines.map(line => addLine(body, line)));
    body.closest('.scroll').focus({preventScroll: true});
  };
}

function addLines(body, lines) {
  const isFar = index => !lines.slice(Math.max(index - CONTEXT, 0), index + CONTEXT + 1)
                               .some(line => line[2]);
  for (let index = 0; index < lines.length;) {
    let end = index;
    while (end < lines.length && isFar(end)) {
      end++;
    }
    if (end - index >= SHORTEST_FOLD) {
      addFold(body, lines.slice(index, end));
      index = end;
    } else {
      const [number, , , text] = lines[index];
      const follows = !index || text === undefined || number === lines[index - 1][0] + 1;
      addLine(body, lines[index++]).className = follows ? '' : 'after-gap';
    }
  }
}

function showLines(parent, file) {
  const scroller = add(parent, 'div', 'scroll');
  scroller.tabIndex = 0;
  scroller.setAttribute('role', 'group');
  scroller.setAttribute('aria-label', file.path);
  const table = add(scroller, 'table');
  const heading = add(add(table, 'thead'), 'tr');
  for (const name of ['with calls', 'own', 'line', 'source']) {
    add(heading, 'th', '', name).scope = 'col';
  }
  addLines(add(table, 'tbody'), file.lines);
}

function showSource() {
  const section = document.getElementById('source');
  add(section, 'p', 'hint', `In ${UNIT}. Work that several lines share goes to the first.`);
  let unlisted = WHOLE_COST;
  let room = OPEN_LINES;
  for (const file of [...data.files].sort((a, b) => !!a.absence - !!b.absence)) {
    const own = file.lines.reduce((sum, line) => sum + line[1], 0);
    const details = add(section, 'details');
    const summary = add(details, 'summary');
    add(summary, 'span', 'name', file.path || 'unknown file');
    summary.append(`: ${formatCost(own)} ${UNIT} in its own code`);
    if (file.absence) {
      add(summary, 'span', 'hint', `. No source: ${file.absence}.`);
    }
    showLines(details, file);
    details.open = !file.absence && room > 0;
    room -= file.lines.length;
    unlisted -= own;
  }
  if (unlisted) {
    add(section, 'p', 'unlisted', `Cheaper lines take another ${formatCost(unlisted)} ${UNIT}.`);
  }
}

showSource();
