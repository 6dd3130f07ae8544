// The tables. A band is a digit per stripe; the digits, and `cells`, follow Gadget in report.h.
const GADGETS = [
  'empty', 'linear', 'product or selection', 'split into bits', 'zero test or inverse',
  'function of three bits', 'input or hint', data.isR1cs ? 'bit check' : 'range lookup',
  'bitwise AND', 'table lookup',
];

function addShape(parent, tag) {
  return parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag));
}

function outline(bands, gadget) {
  const runs = new RegExp(`${gadget}+`, 'g');
  return bands.flatMap((band, x) => [...band.matchAll(runs)].map(
      run => `M${x} ${run.index}h1v${run[0].length}h-1z`)).join('');
}

// Pressing an entry dims the other gadgets, so that colours need not be told apart.
function addLegendEntry(legend, picture, gadget, text) {
  const button = add(legend, 'button', `gadget${gadget}`, text);
  button.setAttribute('aria-pressed', false);
  button.onclick = () => {
    const presses = button.getAttribute('aria-pressed') === 'false';
    for (const other of legend.children) {
      other.setAttribute('aria-pressed', presses && other === button);
    }
    for (const path of picture.children) {
      path.classList.toggle('dim', presses && !path.classList.contains(`gadget${gadget}`));
    }
  };
}

function showTable(parent, table) {
  const picture = addShape(parent, 'svg');
  picture.setAttribute('viewBox', `0 0 ${table.bands.length} ${table.bands[0].length}`);
  picture.setAttribute('preserveAspectRatio', 'none');
  picture.setAttribute('role', 'img');
  picture.setAttribute('aria-label', 'Map; the list below has its totals');
  const legend = add(parent, 'div', 'legend');
  const present = [...GADGETS.keys()].filter(gadget => table.cells[gadget]);
  for (const gadget of present.sort((a, b) => table.cells[b] - table.cells[a])) {
    const path = addShape(picture, 'path');
    path.setAttribute('class', `gadget${gadget}`);
    path.setAttribute('d', outline(table.bands, gadget));
    addShape(path, 'title').textContent = GADGETS[gadget];
    const share = formatShare(table.cells[gadget], table.rows * table.columns);
    addLegendEntry(legend, picture, gadget,
                   `${GADGETS[gadget]}: ${formatNumber(table.cells[gadget])} (${share})`);
  }
}

function showTables() {
  const section = document.getElementById('table');
  add(section, 'h2', '', data.isR1cs ? 'Constraints by kind' : 'The table by gadget');
  add(section, 'p', 'hint', data.isR1cs
      ? 'Constraints run from left to right; the height of a colour is its share.'
      : 'Rows run from left to right, and witness columns from top to bottom. Totals are cells.');
  data.tables.forEach((table, prover) => {
    if (data.tables.length > 1) {
      add(section, 'h3', '', `Prover ${prover}: ${formatNumber(table.rows)} rows, padded to ` +
                             `${formatNumber(table.paddedRows)}, in ${table.columns} columns`);
    }
    if (table.rows) {
      showTable(section, table);
    }
  });
  if (data.tablesLeftOut) {
    add(section, 'p', '', `${formatNumber(data.tablesLeftOut)} more tables are not drawn.`);
  }
}

showIfComplete('table', showTables);
