"""From a request to a full bank. It is not called `generate`, which is the public function."""
