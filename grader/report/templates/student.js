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
  let done = 0;
  listing.textContent = "";
  for (const found of text.matchAll(token)) {
    const span = document.createElement("span");
    span.className = kinds[found.slice(1).findIndex(Boolean)];
    span.textContent = found[0];
    listing.append(text.slice(done, found.index), span);
    done = found.index + found[0].length;
  }
  listing.append(text.slice(done));
}
