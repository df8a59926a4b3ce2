# In this folder: conda env create -f environment.yml && conda activate outlierlab
name: outlierlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.14
  - jupyterlab >=4.4,<5
  - matplotlib-base >=3.10
  - nbgrader >=0.9.5,<0.10
  - numpy >=2.1
  - pandas >=2.2
  - scikit-learn >=1.6
  - scipy >=1.15
  - seaborn-base >=0.13.2
  - pip
  - pip:
      - .
