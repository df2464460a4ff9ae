const fs = require("fs");

exports.dump = (rows, footer) => {
  const stream = fs.createWriteStream("out.csv");
  for (const row of rows) {
    stream.write(`${row.join(",")}\n`);
  }
  stream.end();
  stream.write(footer);
};
