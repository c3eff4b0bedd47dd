/** Alignment error rate (Och and Ney 2000) of Pharaoh lines. Gold links count from 1: `i-j` sure, `ipj` possible. */
export function alignmentErrorRate(lines: string[], gold: string[]): number {
  let [made, sure, matched] = [0, 0, 0];
  for (const [index, line] of gold.entries()) {
    const marked = new Set(line.split(' '));
    sure += [...marked].filter((link) => link.includes('-')).length;
    for (const link of lines[index].split(' ').filter(Boolean)) {
      const [source, target] = link.split('-').map((position) => Number(position) + 1);
      made++;
      if (marked.has(`${source}-${target}`)) matched += 2;
      else if (marked.has(`${source}p${target}`)) matched++;
    }
  }
  return 1 - matched / (made + sure);
}
