# In this folder: conda env create -f environment.yml && conda activate outlier-course
name: outlier-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.14
  - alembic >=1.7
  - click >=8.1
  - cloudpickle >=3
  - cycler >=0.12
  - filelock >=3.13
  - ipython >=8.10
  - ipywidgets >=8.1
  - jinja2 >=3.1
  - joblib >=1.3
  - jupyter_core >=5.7
  - jupyter_server >=2.14,<3
  - jupyterlab >=4.4,<5
  - latex2mathml >=3.77
  - markupsafe >=2.1
  - matplotlib-base >=3.10
  - nbconvert >=7.16
  - nbformat >=5.10
  - nbgrader >=0.9.5,<0.10
  - nh3 >=0.2.18
  - numpy >=2.2
  - openpyxl >=3.1
  - pandas >=3.0
  - pillow >=10
  - platformdirs >=4
  - psutil >=6
  - rapidfuzz >=3
  - rich >=13.7
  - scikit-learn >=1.8
  - scipy >=1.15
  - seaborn-base >=0.13.2
  - sqlalchemy >=2
  - tornado >=6.4
  - traitlets >=5.14
  - pip
  # The course itself. On Linux it brings landlockpy and pyseccomp, which conda-forge lacks.
  - pip:
      - --editable .
