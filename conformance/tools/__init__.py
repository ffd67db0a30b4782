"""What is built on the engine: the doctor, the proxy, fuzzing and bisecting."""
