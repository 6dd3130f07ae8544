// What the page's scripts share. They put a program's text only in text nodes, never in markup.
const data = JSON.parse(document.getElementById('data').textContent);
const CIRCUIT_UNIT = data.isR1cs ? 'constraints' : 'rows';
const UNIT = data.isPartial ? 'operations' : CIRCUIT_UNIT;

// Costs come as cells or constraints. The first frame has them all.
const WHOLE_COST = data.frames[0][2];

const WHOLE_NUMBER = new Intl.NumberFormat('en', {maximumFractionDigits: 0});
const SMALL_NUMBER = new Intl.NumberFormat('en', {maximumSignificantDigits: 2});

function formatNumber(number) {
  return (number < 10 ? SMALL_NUMBER : WHOLE_NUMBER).format(number);
}

// Rows are shared out in proportion to cells.
function formatCost(cost) {
  return formatNumber(cost && cost * data.size / WHOLE_COST);
}

function formatShare(part, whole) {
  return `${formatNumber(part && 100 * part / whole)}%`;
}

function add(parent, tag, className = '', text = '') {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

// A run that grew too large has no table and no values.
function showIfComplete(id, show) {
  if (data.isPartial) {
    document.getElementById(id).remove();
    document.querySelector(`nav a[href="#${id}"]`).remove();
  } else {
    show();
  }
}

function showSummary() {
  document.title = `${data.entry}: circuit report`;
  document.getElementById('entry').textContent = data.entry;
  const sizes = data.sizes.map(([name, size]) => [name.replaceAll('_', ' '), formatNumber(size)]);
  for (const [name, value] of [...sizes, ['field', data.field]]) {
    const item = add(document.getElementById('sizes'), 'div');
    add(item, 'dt', '', name);
    add(item, 'dd', '', value);
  }
}

showSummary();
