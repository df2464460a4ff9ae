export function mask(receipt, digits) {
  let shown = receipt;
  for (const digit of digits) {
    shown.replaceAll(`${digit}`, "*"); // expect: ignored-result
  }
  return shown;
}
