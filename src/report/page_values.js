// The public inputs and the results.
function showValue(table, value) {
  const row = add(table, 'tr');
  add(row, 'th', 'name', value.name).scope = 'row';
  const cell = add(row, 'td');
  if (value.string !== null) {
    add(cell, 'div', 'name string', `"${value.string}"`);
  }
  const more = value.leftOut ? [`and ${formatNumber(value.leftOut)} more`] : [];
  add(cell, 'div', 'name leaves', [...value.leaves, ...more].join(', '));
  if (value.remark) {
    add(cell, 'div', 'hint', value.remark);
  }
}

function showValues() {
  const section = document.getElementById('values');
  add(section, 'p', 'hint', 'Leaf by leaf. An input shows as its unsigned value, as in the proof.');
  const table = add(section, 'table');
  for (const value of [...data.parameters, data.results]) {
    showValue(table, value);
  }
  if (data.parametersLeftOut) {
    add(section, 'p', '', `${formatNumber(data.parametersLeftOut)} more parameters are not listed.`);
  }
}

showIfComplete('values', showValues);
