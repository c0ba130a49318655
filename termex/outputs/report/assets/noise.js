// The exclusion list.

const exclusionFileName = data.hasExclusions ? "more-exclusions.csv" : "exclusions.csv";

function toggleNoise(entry) {
  if (!noise.delete(entry.within[0])) noise.set(entry.within[0], entry);
  unsaved[noise.size ? "add" : "delete"](exclusionFileName);
  drawNoise();
  drawCharts();
  markNoiseInTable();
  const isInPanel = byId("tick") === document.activeElement;
  showDetail(chosen);
  if (isInPanel) byId("tick").focus();
}

function drawNoise() {
  const chip = (entry) => {
    const click = () => {
      toggleNoise(entry);
      byId(noise.size ? "save" : "search").focus();
    };
    return item(button({ class: "link", "aria-label": `Keep ${entry.term}`, click }, `${entry.term} ×`));
  };
  drawList(byId("ticked"), [...noise.values()].reverse().map(chip));
}

// With two columns the header cannot pass for a term.
function exclusionFile() {
  const lines = [...noise.values()].map(({ term, frequency }) => [term, `${frequency}`]);
  return csvFile([["Term", "Frequency"], ...lines]);
}

function setUpNoise() {
  byId("noise-option").textContent = `--exclude ${exclusionFileName}`;
  byId("save").onclick = () => download(exclusionFileName, exclusionFile());
}
