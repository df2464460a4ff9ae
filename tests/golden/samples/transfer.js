const mysql = require("mysql2/promise");
const pool = mysql.createPool(process.env.DATABASE_URL);
exports.transfer = async (from, to) => {
  const connection = await pool.getConnection();
  try {
    await connection.beginTransaction();
    await connection.query("UPDATE a SET n = n - 1 WHERE id = ?", [from]);
    await connection.query("UPDATE a SET n = n + 1 WHERE id = ?", [to]);
  } finally {
    connection.release();
  }
};
