//! Writes zips whose bytes depend on their files alone.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System};

const IN_MEMORY: usize = 4 << 20;

pub struct ZipWriter(zip::ZipWriter<SpooledTempFile>);

impl Default for ZipWriter {
    fn default() -> Self {
        Self(zip::ZipWriter::new(tempfile::spooled_tempfile(IN_MEMORY)))
    }
}

impl ZipWriter {
    pub fn add(&mut self, path: &str, bytes: &[u8], executable: bool) -> io::Result<()> {
        // Uncompressed, so that a new compressor cannot change the bytes.
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .system(System::Unix)
            .last_modified_time(DateTime::default())
            .unix_permissions(if executable { 0o755 } else { 0o644 });
        self.0.start_file(path, options)?;
        self.0.write_all(bytes)
    }

    /// The archive, ready to be read from its start, and its length.
    pub fn finish(self) -> io::Result<(SpooledTempFile, u64)> {
        let mut file = self.0.finish()?;
        let length = file.stream_position()?;
        file.rewind()?;
        Ok((file, length))
    }
}
