"""The casual and the expert player of Quartet."""
