// Colours the listings. The page reads the same without it.
const kinds = ["remark", "string", "keyword", "numeral"];
const token = new RegExp([
  /#.*/,
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/,
  /\b(?:and|as|assert|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|None|True|False)\b/,
  /\b\d[\d_.]*(?:e[-+]?\d+)?/,
].map((pattern) => `(${pattern.source})`).join("|"), "g");

for (const listing of document.querySelectorAll(".python")) {
  const text = listing.textContent;
  const lines = [...listing.children];
  let [done, line] = [0, 0];
  // A string can run over several lines, and each line is an element of its own.
  const write = (piece, kind) => {
    for (const part of piece.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const span = document.createElement("span");
      [span.className, span.textContent] = [kind, part];
      lines[line].append(span);
      line += part.endsWith("\n");
    }
  };
  for (const each of lines) each.textContent = "";
  for (const found of text.matchAll(token)) {
    write(text.slice(done, found.index), "");
    write(found[0], kinds[found.slice(1).findIndex(Boolean)]);
    done = found.index + found[0].length;
  }
  write(text.slice(done), "");
}
